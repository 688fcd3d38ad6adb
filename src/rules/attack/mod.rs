//! Turns an attack roll into hits.

mod hit;
mod roll;
mod volley;

pub use hit::{Adjust, Hits, Quality, Unadjusted};
pub use roll::{chance, degrees, is_hit, needed};
pub use volley::{Delivery, Rolled, Volley};
