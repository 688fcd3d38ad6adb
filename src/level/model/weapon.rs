//! A weapon is anything that an attack is made with: a gun, a melee weapon, bare hands or a
//! grenade.

use serde::{Deserialize, Serialize};

use crate::level::document::display_name;
use crate::rules::{Grenade, Gun, Melee, Shell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ArmId(pub u16);

impl ArmId {
    pub const UNARMED: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Describes a gun, a melee weapon or a grenade.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub id: String,
    pub name: String,
    pub kind: ArmKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArmKind {
    /// A gun that has a shell is a shotgun.
    Gun(Gun, Option<Shell>),
    Melee(Melee),
    Grenade(Grenade),
}

impl Arm {
    pub(in crate::level) fn new(id: &str, kind: ArmKind) -> Self {
        let (ArmKind::Gun(Gun { name, .. }, _)
        | ArmKind::Melee(Melee { name, .. })
        | ArmKind::Grenade(Grenade { name, .. })) = &kind;
        Self {
            id: id.into(),
            name: name.clone().unwrap_or_else(|| display_name(id)),
            kind,
        }
    }

    pub fn gun(&self) -> Option<&Gun> {
        if let ArmKind::Gun(gun, _) = &self.kind {
            Some(gun)
        } else {
            None
        }
    }

    pub fn shell(&self) -> Option<&Shell> {
        if let ArmKind::Gun(_, shell) = &self.kind {
            shell.as_ref()
        } else {
            None
        }
    }

    pub fn melee(&self) -> Option<&Melee> {
        if let ArmKind::Melee(melee) = &self.kind {
            Some(melee)
        } else {
            None
        }
    }

    pub fn grenade(&self) -> Option<&Grenade> {
        if let ArmKind::Grenade(grenade) = &self.kind {
            Some(grenade)
        } else {
            None
        }
    }

    pub fn tags(&self) -> &[String] {
        let (ArmKind::Gun(Gun { tags, .. }, _)
        | ArmKind::Melee(Melee { tags, .. })
        | ArmKind::Grenade(Grenade { tags, .. })) = &self.kind;
        tags
    }

    pub fn skill(&self) -> &str {
        match &self.kind {
            ArmKind::Gun(Gun { skill, .. }, _) | ArmKind::Melee(Melee { skill, .. }) => skill,
            ArmKind::Grenade(_) => "throwing",
        }
    }
}
