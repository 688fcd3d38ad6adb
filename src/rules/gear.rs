//! Defines the entries of a catalogue: guns, melee weapons, armour and grenades.

use super::field::Kind::{self, Flag, Text, Whole};
use super::field::{CatalogueSection, Described, FieldType, Setting, described};
use super::{Decimal, Dice};

const NAME: Kind = Text(40);
pub const MAX_CREDITS: i32 = 1_000_000;
const CREDITS: Kind = Whole(0, MAX_CREDITS);
const RATING: Kind = Whole(0, 1000);
const ACCURACY: Kind = Whole(-200, 200);

described!(Gun {
    "" {
        #[required] skill: String = "pistol".into(), NAME, "", "The skill that fires it.";
        #[required] accuracy: i32 = 50, ACCURACY, "%", "The needed number before skill and modifiers.";
        #[required] range: i32 = 10, Kind::Band, "m", "The end of its medium bracket.";
        #[required] magazine: i32 = 10, Whole(1, 1000), "rounds", "What it holds.";
        #[required] damage: Dice = Dice::new(2, 6), Kind::Dice, "", "Rolled for each hit; for a shotgun, each flechette.";
        bonus: i32 = 0, Whole(0, 100), "hp", "Added to damage by degrees of success.";
        pen: i32 = 0, RATING, "", "How much of the armour's protection it ignores.";
        ad: i32 = 0, RATING, "", "The integrity that armour loses to each hit.";
        burst: i32 = 1, Whole(1, 50), "rounds", "The length of a burst; 1 means that it has none.";
        recoil: i32 = 40, Whole(0, 200), "", "Added to the roll for each further round of a burst. The push comes from the ballistics instead.";
        bullet_grams: Option<Decimal> = None, Kind::Decimal(0, 10_000_000), "g", "The mass of one round. 0 means no kick at all.";
        muzzle_velocity: Option<Decimal> = None, Kind::Decimal(0, 100_000_000), "m/s", "The speed of one round.";
        micrograv: bool = false, Flag, "", "Built to fire without kick.";
        mounted: bool = false, Flag, "", "Has no kick while its firer neither moves nor drifts.";
        round_cost: i32 = 0, CREDITS, "credits", "The price of one round.";
        cost: i32 = 0, CREDITS, "credits", "Its price.";
        tags: Vec<String> = Vec::new(), Kind::Tags, "", "Words for house rules to look for.";
        name: Option<String> = None, NAME, "", "What players see; made from the id if left out.";
    }
});

described!(
    /// What a shotgun has beyond the fields of a gun.
    Shell {
        "" {
            #[required] point_blank: Slug = Slug::default(), Kind::Record(Slug::FIELDS), "", "The shell as one projectile, against an adjacent target.";
            flechettes: i32 = 10, Whole(1, 100), "", "How many a shell holds.";
        }
    }
);

described!(
    /// A shell that has not yet spread.
    Slug {
        "" {
            #[required] damage: Dice = Dice::flat(15), Kind::Dice, "", "Rolled for the hit.";
            pen: i32 = 0, RATING, "", "How much of the armour's protection it ignores.";
            ad: i32 = 0, RATING, "", "The integrity that armour loses to the hit.";
        }
    }
);

impl FieldType for Slug {
    fn to_setting(&self) -> Setting {
        Setting::Record(self.settings())
    }

    fn from_setting(setting: Setting) -> Option<Self> {
        if let Setting::Record(settings) = setting {
            Some(Self::from_settings(settings))
        } else {
            None
        }
    }
}

described!(Melee {
    "" {
        #[required] skill: String = "blade".into(), NAME, "", "The skill that wields it.";
        #[required] accuracy: i32 = 50, ACCURACY, "%", "The needed number before skill, strength and modifiers.";
        #[required] damage: Dice = Dice::new(1, 6), Kind::Dice, "", "Rolled for a hit.";
        pen: i32 = 0, RATING, "", "How much of the armour's protection it ignores.";
        ad: i32 = 0, RATING, "", "The integrity that armour loses to each hit.";
        cost: i32 = 0, CREDITS, "credits", "Its price.";
        tags: Vec<String> = Vec::new(), Kind::Tags, "", "Words for house rules to look for.";
        name: Option<String> = None, NAME, "", "What players see; made from the id if left out.";
    }
});

described!(
    /// A gun made from another one.
    Modification {
        "" {
            #[required] base: String = String::new(), Kind::Id(CatalogueSection::Weapons), "", "The gun that it is made from.";
            bands: i32 = 0, Whole(-16, 16), "bands", "How far its range moves along the range bands.";
            sawn_off: bool = false, Flag, "", "Cuts a shotgun down to the sawn-off range.";
            micrograv: bool = false, Flag, "", "Rebuilds it to fire without kick.";
            mounted: bool = false, Flag, "", "Puts it on a mount.";
            cost: i32 = 0, CREDITS, "credits", "The price of the work, on top of the base gun's.";
            tags: Vec<String> = Vec::new(), Kind::Tags, "", "Words for house rules to look for, besides the base gun's.";
        name: Option<String> = None, NAME, "", "What players see; made from the id if left out.";
        }
    }
);

described!(Armour {
    "" {
        #[required] pv: i32 = 5, RATING, "", "Protection: taken off each hit, less the weapon's pen.";
        #[required] integrity: i32 = 10, Whole(0, 10_000), "", "How much armour damage wrecks it.";
        ac: i32 = 0, Whole(-100, 100), "%", "Armour class: taken off attacks on the wearer.";
        resistance: i32 = 0, Whole(0, 100), "%", "The share of what gets through that it soaks up.";
        cost: i32 = 0, CREDITS, "credits", "Its price.";
        tags: Vec<String> = Vec::new(), Kind::Tags, "", "Words for house rules to look for.";
        name: Option<String> = None, NAME, "", "What players see; made from the id if left out.";
    }
});

described!(Grenade {
    "" {
        #[required] radius: i32 = 3, Whole(0, 30), "squares", "How far the blast reaches.";
        fragments: i32 = 0, Whole(0, 100), "", "How many hit a body on the blast's own square, before size.";
        falloff: i32 = 0, Whole(0, 100), "", "How many fewer hit for each square of distance.";
        damage: Dice = Dice::flat(0), Kind::Dice, "", "Rolled for each fragment.";
        pen: i32 = 0, RATING, "", "How much of the armour's protection a fragment ignores.";
        ad: i32 = 0, RATING, "", "The integrity that armour loses to each fragment.";
        stun: i32 = 0, Whole(0, Dice::MAX_COUNT), "dice", "Initiative lost by everyone reached.";
        knockdown: bool = false, Flag, "", "Knocks everyone reached prone.";
        push: i32 = 0, Whole(0, 50), "squares", "The push in microgravity, less the distance from the blast.";
        smoke: i32 = 0, Whole(0, 1000), "rounds", "How long smoke fills the squares that it reaches, this round included.";
        cost: i32 = 0, CREDITS, "credits", "Its price.";
        tags: Vec<String> = Vec::new(), Kind::Tags, "", "Words for house rules to look for.";
        name: Option<String> = None, NAME, "", "What players see; made from the id if left out.";
    }
});
