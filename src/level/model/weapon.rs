//! A weapon is anything that an attack is made with: a gun, a melee weapon, bare hands or a
//! grenade.

use serde::{Deserialize, Serialize};

use crate::level::document::display_name;
use crate::rules::{Grenade, Gun, Melee, Shell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WeaponId(pub u16);

impl WeaponId {
    pub const UNARMED: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Describes a gun, a melee weapon or a grenade.
#[derive(Clone, Debug, PartialEq)]
pub struct WeaponSpec {
    pub id: String,
    pub name: String,
    pub kind: WeaponSpecKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WeaponSpecKind {
    /// A gun that has a shell is a shotgun.
    Gun(Gun, Option<Shell>),
    Melee(Melee),
    Grenade(Grenade),
}

impl WeaponSpec {
    pub(in crate::level) fn new(id: &str, kind: WeaponSpecKind) -> Self {
        let (WeaponSpecKind::Gun(Gun { name, .. }, _)
        | WeaponSpecKind::Melee(Melee { name, .. })
        | WeaponSpecKind::Grenade(Grenade { name, .. })) = &kind;
        Self {
            id: id.into(),
            name: name.clone().unwrap_or_else(|| display_name(id)),
            kind,
        }
    }

    pub fn gun(&self) -> Option<&Gun> {
        if let WeaponSpecKind::Gun(gun, _) = &self.kind {
            Some(gun)
        } else {
            None
        }
    }

    pub fn shell(&self) -> Option<&Shell> {
        if let WeaponSpecKind::Gun(_, shell) = &self.kind {
            shell.as_ref()
        } else {
            None
        }
    }

    pub fn melee(&self) -> Option<&Melee> {
        if let WeaponSpecKind::Melee(melee) = &self.kind {
            Some(melee)
        } else {
            None
        }
    }

    pub fn grenade(&self) -> Option<&Grenade> {
        if let WeaponSpecKind::Grenade(grenade) = &self.kind {
            Some(grenade)
        } else {
            None
        }
    }

    pub fn tags(&self) -> &[String] {
        let (WeaponSpecKind::Gun(Gun { tags, .. }, _)
        | WeaponSpecKind::Melee(Melee { tags, .. })
        | WeaponSpecKind::Grenade(Grenade { tags, .. })) = &self.kind;
        tags
    }

    pub fn skill(&self) -> &str {
        match &self.kind {
            WeaponSpecKind::Gun(Gun { skill, .. }, _)
            | WeaponSpecKind::Melee(Melee { skill, .. }) => skill,
            WeaponSpecKind::Grenade(_) => "throwing",
        }
    }
}
