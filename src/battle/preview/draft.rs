//! A view that is copied only when it is first changed.

use std::cell::Cell;
use std::ops::Deref;

use crate::battle::model::Attack;
use crate::battle::state::View;
use crate::battle::steps::{AttackObject, Plan, Suppress};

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

    /// Returns the view that the roll of a plan would be made in.
    pub fn at_roll_of(plan: &Plan, view: &'a View) -> Self {
        let mut draft = Self::of(view);
        if let Plan::Attack(attack)
        | Plan::AttackObject(AttackObject { attack, .. })
        | Plan::Suppress(Suppress { attack, .. }) = plan
        {
            draft.spend_rounds(attack);
        }
        draft
    }

    /// An attack's rounds are spent before it is rolled, which matters only if a house rule reads `loaded`.
    pub fn spend_rounds(&mut self, attack: &Attack) {
        if attack.mode.is_gunfire() && self.level().house_rules.change_and_dice_inputs.loaded {
            self.to_mut()
                .suppose_fired(attack.who, attack.weapon, attack.rounds);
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
