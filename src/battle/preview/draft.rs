//! A view that is copied only when it is first changed.

use std::cell::Cell;
use std::ops::Deref;

use crate::battle::state::View;

thread_local! {
    /// The last copy is kept so that its memory can be reused, because the computer follows several chains for each
    /// decision.
    static SPARE: Cell<Option<Box<View>>> = const { Cell::new(None) };
}

pub struct Draft<'a> {
    original: &'a View,
    copy: Option<Box<View>>,
}

impl<'a> Draft<'a> {
    pub fn of(original: &'a View) -> Self {
        Self {
            original,
            copy: None,
        }
    }

    pub fn to_mut(&mut self) -> &mut View {
        self.copy.get_or_insert_with(|| match SPARE.take() {
            Some(mut spare) => {
                View::clone_from(&mut spare, self.original);
                spare
            }
            None => Box::new(self.original.clone()),
        })
    }
}

impl Deref for Draft<'_> {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        self.copy.as_deref().unwrap_or(self.original)
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if self.copy.is_some() {
            SPARE.set(self.copy.take());
        }
    }
}
