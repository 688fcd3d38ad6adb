//! Textures that repeat once a square, so that a region is known by more than its colour.

use bevy::image::{ImageAddressMode, ImageSampler};
use bevy::prelude::*;
use strum::VariantArray;

use super::images::{pixels, with_mips};

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Pattern {
    Solid,
    /// Dark, with thin pale lines that rise to the right.
    Fog,
    /// Broad bands that fall to the right.
    Stripes,
    /// Like `Stripes`, but with one thin line.
    Pinstripes,
    /// A faint fill with small rings in it.
    Bubbles,
    /// A faint fill with a horizontal dash in it.
    Dashes,
}

impl Pattern {
    pub const SIZE: u32 = 64;

    /// The lightness and opacity at a point of the square.
    fn shade(self, point: Vec2) -> [f32; 2] {
        let in_band = |along: f32, width: f32| along.rem_euclid(1.0) < width;
        let on_ring = |x, y, radius: f32| (point.distance(vec2(x, y)) - radius).abs() < 0.016;
        match self {
            Self::Solid => [1.0, 1.0],
            Self::Fog if in_band((point.x + point.y) * 3.0, 0.16) => [0.3, 0.8],
            Self::Fog => [0.09, 0.78],
            Self::Stripes => [
                1.0,
                if in_band((point.x - point.y) * 2.0, 0.4) {
                    1.0
                } else {
                    0.2
                },
            ],
            Self::Pinstripes => [1.0, f32::from(in_band(point.x - point.y, 0.1))],
            Self::Bubbles if on_ring(0.2, 0.24, 0.065) || on_ring(0.76, 0.8, 0.04) => [1.0, 1.0],
            Self::Dashes
                if (point - vec2(0.22, 0.2))
                    .abs()
                    .cmplt(vec2(0.11, 0.02))
                    .all() =>
            {
                [1.0, 1.0]
            }
            Self::Bubbles | Self::Dashes => [1.0, 0.25],
        }
    }

    fn image_of_size(self, size: u32) -> Image {
        const SAMPLES: [Vec2; 4] = [
            vec2(0.375, 0.125),
            vec2(0.875, 0.375),
            vec2(0.625, 0.875),
            vec2(0.125, 0.625),
        ];
        pixels(UVec2::splat(size), |pixel| {
            let shades = SAMPLES
                .map(|within| Vec2::from(self.shade((pixel.as_vec2() + within) / size as f32)));
            let mean = shades.iter().sum::<Vec2>() / SAMPLES.len() as f32;
            Srgba::new(mean.x, mean.x, mean.x, mean.y)
        })
    }

    pub fn image(self) -> Image {
        let mut image = with_mips([1, 2, 4].map(|shrink| self.image_of_size(Self::SIZE / shrink)));
        if let ImageSampler::Descriptor(sampler) = &mut image.sampler {
            sampler.set_address_mode(ImageAddressMode::Repeat);
        }
        image
    }
}
