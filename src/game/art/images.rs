//! Making images in code.

use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// Makes an image one pixel at a time.
pub fn pixels(size: UVec2, colour: impl Fn(UVec2) -> Srgba) -> Image {
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
    let data = places
        .flat_map(|place| colour(place).to_u8_array())
        .collect();
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        ..default()
    };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new(extent, TextureDimension::D2, data, format, default());
    image.sampler = ImageSampler::linear();
    image
}

/// Makes one image out of its mipmap levels. Each level must be half the size of the one before.
pub fn with_mips(levels: impl IntoIterator<Item = Image>) -> Image {
    let mut levels = levels.into_iter();
    let mut image = levels.next().expect("there is a first level");
    for level in levels {
        image
            .data
            .get_or_insert_default()
            .extend(level.data.unwrap_or_default());
        image.texture_descriptor.mip_level_count += 1;
    }
    // Blending two levels would blur the figures, and double the work of a software renderer.
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
