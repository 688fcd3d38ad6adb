//! Defines every number and switch of the rules, which a level sets in its `rules` block.

use std::ops::RangeInclusive;

use super::field::Kind::{self, Flag, Whole};
use super::field::{Choosable, choice, described};
use super::{Decimal, Dice};
use crate::grid::WalkCosts;

choice!(RangeModel { Bands, Linear });
choice!(Crippling { Mild, Steep });
choice!(Rounding { Up, Down });
choice!(Knockback { Formula, Flat });

const MODIFIER: Kind = Whole(-200, 200);
const FACTOR: Kind = Whole(0, 100);
const DIVISOR: Kind = Whole(1, 100);
const DICE_COUNT: Kind = Whole(0, Dice::MAX_COUNT);
const SQUARES: Kind = Whole(0, 50);

described!(Rules {
    "The grid" {
        square_metres: Decimal = Decimal::thousandths(1500), Kind::Decimal(100, 10_000), "m", "The width of a square.";
        step_cost: i32 = 2, Whole(1, 10), "", "What a straight step costs. A path's length in squares is its cost divided by this.";
        diagonal_cost: i32 = 3, Whole(1, 20), "", "What a diagonal step costs.";
        crate_cost: i32 = 2, Whole(1, 10), "×", "Multiplies the cost of a step onto a crate.";
    }
    "Dice" {
        fixed_dice: bool = false, Flag, "", "Every die shows its middle face, rounded up, so that nothing is left to chance. A d100 shows 51.";
    }
    "Initiative" {
        initiative_dice: Dice = Dice::new(2, 10), Kind::Dice, "", "Rolled by each combatant or mook group every round.";
        squad_turns: bool = false, Flag, "", "Each side takes all its actions for a round together. Stun and defences that it cannot pay for come off its next round.";
        opening_cost: i32 = 0, Whole(0, 100), "ticks", "Under squad turns, what going first in round 1 costs each combatant of that side. For battles that begin within range.";
        sure_action: bool = false, Flag, "", "Everyone standing acts at least once in every round. Neither stun nor a defence can take that action.";
        sure_actions_first: bool = false, Flag, "", "With `sure_action`, everyone's first action of a round comes before anyone's second.";
        opening_move: bool = false, Flag, "", "Round 1 is for taking up positions: everyone has one action, with a move and no deed.";
        single_stun: bool = false, Flag, "", "One action, with all its collisions and blasts, stuns each victim only once.";
        stun_die: i32 = 10, Whole(1, Dice::MAX_FACES), "faces", "The die for initiative lost to wounds, knockdowns, blasts and suppression.";
        serious_wound: i32 = 8, Whole(1, 1000), "hp", "The least damage that is a serious wound.";
        critical_wound: i32 = 16, Whole(1, 1000), "hp", "The least damage that is a critical wound.";
        mortal_wound: i32 = 24, Whole(1, 1000), "hp", "The least damage that is a mortal wound.";
        flesh_stun: i32 = 1, DICE_COUNT, "dice", "Initiative lost to a flesh wound.";
        serious_stun: i32 = 2, DICE_COUNT, "dice", "Initiative lost to a serious wound.";
        critical_stun: i32 = 3, DICE_COUNT, "dice", "Initiative lost to a critical wound.";
        mortal_stun: i32 = 4, DICE_COUNT, "dice", "Initiative lost to a mortal wound.";
        pain_editor_relief: i32 = 5, FACTOR, "ticks", "Taken off a wound's stun for each level of pain editor.";
        knockdown_stun: i32 = 1, DICE_COUNT, "dice", "Initiative lost to being knocked down.";
        mook_stun: i32 = 10, FACTOR, "ticks", "What a mook loses in place of each stun die.";
    }
    "Actions" {
        step_squares: i32 = 1, Whole(0, 30), "squares", "The longest move that carries no penalty.";
        crouch_divisor: i32 = 2, DIVISOR, "", "A run goes up to speed divided by this.";
        crouch_attack: i32 = -20, MODIFIER, "%", "To attacks after a run.";
        crouch_defence: i32 = -10, MODIFIER, "%", "To attacks on someone who made a run.";
        sprint_defence: i32 = -20, MODIFIER, "%", "To attacks on someone who sprinted.";
        jet_defence: i32 = 0, MODIFIER, "%", "To attacks on someone who jetted farther than a step.";
        recover_attack: i32 = -20, MODIFIER, "%", "To attacks after standing up or digging in.";
        aim_bonus: i32 = 20, MODIFIER, "%", "To the next shot, for each action spent aiming.";
        aim_limit: i32 = 2, Whole(0, 10), "actions", "How many actions of aim add up.";
        defensive_attack: i32 = -25, MODIFIER, "%", "To an attack made while fighting defensively.";
        defensive_defence: i32 = -10, MODIFIER, "%", "To attacks on someone fighting defensively.";
        defensive_acrobat: i32 = -25, MODIFIER, "%", "To attacks on an acrobat fighting defensively.";
        total_defence: i32 = -25, MODIFIER, "%", "To attacks on someone in total defence.";
        total_defence_acrobat: i32 = -50, MODIFIER, "%", "To attacks on an acrobat in total defence.";
    }
    "Defence and darkness" {
        defensive_actions: bool = true, Flag, "", "Lets a defender spend an action on answering an attack. Without it nobody is asked, and an Overbear is resisted for free.";
        reaction_initiative: i32 = 1, Whole(1, 1000), "ticks", "The initiative that a defensive action needs.";
        dodge_base: i32 = 40, MODIFIER, "%", "The chance to dodge before agility and acrobatics.";
        dodge_per_agility: i32 = 5, FACTOR, "%", "Added to a dodge for each point of agility.";
        dodge_per_acrobatics: i32 = 4, FACTOR, "%", "Added to a dodge for each level of acrobatics.";
        dodge_per_degree: i32 = -10, Whole(-100, 0), "%", "To the attack, for each degree by which the dodge succeeds.";
        dark_sight: i32 = 2, SQUARES, "squares", "How near an enemy must be to notice someone on a dark square.";
        spot_base: i32 = 50, MODIFIER, "%", "The chance to spot before perception.";
        spot_per_perception: i32 = 4, FACTOR, "%", "Added to spotting for each level of perception.";
        spot_muzzle_flash: i32 = 30, MODIFIER, "%", "To spotting someone who fired this round or last.";
    }
    "Attacks" {
        least_needed: i32 = 5, Whole(0, 100), "%", "The needed number is never under this.";
        always_misses: i32 = 100, Whole(2, 101), "", "An attack roll of this or more misses.";
        per_skill: i32 = 4, FACTOR, "%", "Added to an attack for each level of its skill.";
        average_size: i32 = 4, Whole(0, 20), "", "The size class that gives no modifier.";
        per_size: i32 = 5, FACTOR, "%", "To an attack, for each size class of the target above the average.";
        cover: i32 = -25, MODIFIER, "%", "To attacks on someone in cover.";
        dark_target: i32 = -20, MODIFIER, "%", "To attacks on someone on a dark square.";
        prone_target_near: i32 = 20, MODIFIER, "%", "To attacks on someone prone and adjacent.";
        prone_target_far: i32 = -20, MODIFIER, "%", "To attacks on someone prone and farther off.";
        prone_attacker: i32 = -20, MODIFIER, "%", "To a prone attacker who strikes, throws or is next to an enemy.";
        drifting_attacker: i32 = -20, MODIFIER, "%", "To attacks by someone drifting.";
        drifting_target: i32 = -10, MODIFIER, "%", "To attacks on someone drifting.";
        hurt_at: i32 = 50, FACTOR, "% of hp", "At or under this, an attacker is hurt.";
        hurt_attacker: i32 = -10, MODIFIER, "%", "To attacks by someone hurt.";
        badly_hurt_at: i32 = 25, FACTOR, "% of hp", "At or under this, an attacker is badly hurt.";
        badly_hurt_attacker: i32 = -20, MODIFIER, "%", "To attacks by someone badly hurt.";
        degree_width: i32 = 10, DIVISOR, "%", "A roll gains a degree for each this much under the needed number.";
    }
    "Range" {
        range_model: RangeModel = RangeModel::Bands, RangeModel::KIND, "", "Bands uses the brackets; Linear uses range minus distance in metres.";
        range_bands: Vec<i32> = vec![3, 5, 10, 15, 25, 50, 100], Kind::Bands, "m", "The ranges that a gun may have.";
        hipshot_range: Option<Decimal> = None, Kind::Decimal(0, 1_000_000), "m", "Where given, the end of short range for every gun.";
        impossible_shots: bool = false, Flag, "", "Allows shots in the impossible bracket.";
        short_divisor: i32 = 2, DIVISOR, "", "Short range ends at the gun's range divided by this.";
        long_reach: i32 = 2, DIVISOR, "× range", "The end of the long bracket.";
        extreme_reach: i32 = 4, DIVISOR, "× range", "The end of the extreme bracket.";
        impossible_reach: i32 = 8, DIVISOR, "× range", "The end of the impossible bracket.";
        point_blank_difficulty: i32 = 10, FACTOR, "", "The difficulty of an adjacent target.";
        short_difficulty: i32 = 15, FACTOR, "", "The difficulty of short range.";
        medium_difficulty: i32 = 20, FACTOR, "", "The difficulty of medium range.";
        long_difficulty: i32 = 25, FACTOR, "", "The difficulty of long range.";
        extreme_difficulty: i32 = 30, FACTOR, "", "The difficulty of extreme range.";
        impossible_difficulty: i32 = 40, FACTOR, "", "The difficulty of impossible range.";
        even_difficulty: i32 = 20, FACTOR, "", "The difficulty that gives no modifier.";
        per_difficulty: i32 = 4, FACTOR, "%", "Taken off a shot for each point of difficulty above the even one.";
    }
    "Bursts and suppression" {
        leftover_die: bool = true, Flag, "", "Lets a die decide how many of a burst's remaining rounds hit.";
        least_burst: i32 = 2, Whole(2, 50), "rounds", "The fewest rounds that make a burst.";
        suppression_attack: i32 = -20, MODIFIER, "%", "To the one round that attacks each suppressed combatant.";
        suppression_radius: i32 = 1, Whole(0, 10), "squares", "How far from its square suppression reaches.";
        nerve_base: i32 = 30, MODIFIER, "%", "The chance to keep one's nerve under suppression.";
        nerve_per_point: i32 = 5, FACTOR, "%", "Added to nerve for each point of cool and experience.";
        suppression_stun: i32 = 2, DICE_COUNT, "dice", "Initiative lost when nerve fails.";
    }
    "Damage and armour" {
        winged_bonus: i32 = -1, Whole(-10, 10), "× bonus", "Added to a hit of one degree.";
        hit_bonus: i32 = 0, Whole(-10, 10), "× bonus", "Added to a hit of two degrees.";
        solid_bonus: i32 = 1, Whole(-10, 10), "× bonus", "Added to a hit of three degrees.";
        crippling: Crippling = Crippling::Mild, Crippling::KIND, "", "Which offset a hit of four or more degrees uses.";
        mild_offset: i32 = 3, Whole(0, 10), "degrees", "With Mild, a crippling hit adds the bonus times its degrees less this.";
        steep_offset: i32 = 2, Whole(0, 10), "degrees", "With Steep, a crippling hit adds the bonus times its degrees less this.";
        rounding: Rounding = Rounding::Up, Rounding::KIND, "", "Which way damage rounds after resistance.";
        critical_factor: i32 = 2, Whole(1, 10), "×", "Multiplies the damage of a critical.";
        powersuit_pv: i32 = 18, Whole(1, 1000), "pv", "Armour with this much protection is a powersuit.";
        hardened_powersuits: bool = true, Flag, "", "A powersuit stops every hit whose pen is under its pv.";
    }
    "Grenades" {
        throw_accuracy: i32 = 50, MODIFIER, "%", "The accuracy of a throw.";
        throw_range: i32 = 10, Whole(1, Kind::MAX_BAND), "m", "The range of a throw, which reaches out to its long bracket.";
        scatter_margin: i32 = 20, DIVISOR, "%", "A miss scatters one more square for each this much over the needed number.";
        least_scatter: i32 = 1, Whole(0, 10), "squares", "The shortest scatter.";
        most_scatter: i32 = 3, Whole(0, 10), "squares", "The longest scatter.";
        sealed_panes: bool = false, Flag, "", "A whole pane stops throws, blasts and smoke.";
        fragment_size: i32 = 5, Whole(0, 20), "", "The size class that takes exactly a grenade's fragments.";
        fragment_shelter: i32 = 2, DIVISOR, "", "Divides the fragments that reach someone prone or in cover.";
    }
    "Gravity" {
        low_gravity: Decimal = Decimal::whole(1), Kind::Decimal(0, 10_000), "g", "Under this, recoil spoils a shot.";
        microgravity: Decimal = Decimal::thousandths(100), Kind::Decimal(0, 10_000), "g", "At or under this, recoil and blasts push.";
        kick_penalty: i32 = 100, Whole(0, 10_000), "% per m/s", "The penalty for one round's kick with no gravity at all.";
        unbraced_burst_factor: i32 = 2, FACTOR, "×", "Multiplies the penalty of an unbraced burst.";
        most_kick_penalty: i32 = 40, Whole(0, 200), "%", "The largest low-gravity penalty.";
        braced_mass: Decimal = Decimal::whole(55), Kind::Decimal(0, 10_000_000), "kg", "A braced shooter this heavy has no penalty with an ordinary round.";
        braced_divisor: i32 = 2, DIVISOR, "", "Divides the penalty of any other braced shooter.";
        ordinary_momentum: Decimal = Decimal::whole(12), Kind::Decimal(0, 10_000_000), "N·s", "A round with more momentum than this is not ordinary.";
        knockback: Knockback = Knockback::Formula, Knockback::KIND, "", "Formula uses the gun's ballistics; Flat always pushes the same distance.";
        knockback_seconds: i32 = 6, FACTOR, "s", "How long a burst's kick carries the shooter in one push.";
        flat_knockback: i32 = 3, SQUARES, "squares", "The push with Flat, or from a gun with no stated ballistics.";
    }
    "Momentum" {
        impact_push: bool = false, Flag, "", "In microgravity, gunfire pushes whoever and whatever it hits.";
        collisions: bool = false, Flag, "", "A push or drift that an obstacle cuts short does damage, and pushes the obstacle on.";
        jets: bool = false, Flag, "", "In microgravity, a gun can be fired in order to fly, as a move.";
        collision_damage: Dice = Dice::new(1, 4), Kind::Dice, "", "One die of a collision, which has one for each step still to go.";
        most_collision_dice: i32 = 10, Whole(0, 10), "dice", "The most that one body takes in a collision.";
        safe_landing: i32 = 3, FACTOR, "dice", "How many fewer a mover takes when the motion is its own doing.";
        ram_dice: i32 = 0, Whole(0, 10), "dice", "How many more a combatant takes when a jet or a loose object runs into it.";
        deed_after_ram: bool = false, Flag, "", "A jet that meets an obstacle does not end the action.";
        most_speed_gain: i32 = 2, Whole(0, 10), "×", "What is struck flies at most this many times the steps that were still to go.";
        breach_radius: i32 = 4, Whole(0, 30), "squares", "How far from a broken pane the air pulls.";
        breach_pull: i32 = 5, SQUARES, "squares", "The pull of a broken pane, less the distance from it.";
        object_size: i32 = 4, Whole(0, 20), "", "The size class of every object.";
    }
    "Flechettes" {
        flechette_dice: Dice = Dice::new(2, 10), Kind::Dice, "", "Rolled for a shell, for a burst's count and for each bystander.";
        flechette_threshold: i32 = 20, Whole(0, 200), "", "The total at which one flechette of a shell hits.";
        tight_spread: i32 = 3, Whole(0, 20), "", "The spread of a shotgun with a long barrel.";
        wide_spread: i32 = 5, Whole(0, 20), "", "The spread of a short or sawn-off shotgun.";
        tight_spread_range: i32 = 10, Whole(0, Kind::MAX_BAND), "m", "The least range that has the tight spread.";
        sawn_off_range: i32 = 5, Whole(1, Kind::MAX_BAND), "m", "The range of a sawn-off shotgun.";
        per_spread: i32 = 5, FACTOR, "%", "To a shotgun's burst or suppression, for each point of spread.";
        per_point: i32 = 5, DIVISOR, "%", "How much of a modifier adds 1 to the shell modifier.";
        even_accuracy: i32 = 50, MODIFIER, "%", "The accuracy that adds nothing to the shell modifier.";
        shell_bystanders: i32 = 1, Whole(0, 10), "squares", "How far from the target a shell's stray flechettes reach.";
        burst_bystanders: i32 = 2, Whole(0, 10), "squares", "How far from the target a burst's stray flechettes reach.";
        bystander_threshold: i32 = 10, Whole(0, 200), "", "A bystander draws a flechette for each point above this.";
    }
    "Close combat" {
        unarmed_accuracy: i32 = 50, MODIFIER, "%", "The accuracy of an unarmed strike.";
        unarmed_damage: Dice = Dice::new(1, 6), Kind::Dice, "", "The damage of an unarmed strike.";
        unarmed_pen: i32 = 0, Whole(0, 1000), "", "The penetration of an unarmed strike.";
        unarmed_ad: i32 = 0, Whole(0, 1000), "", "The armour damage of an unarmed strike.";
        strike_per_strength: i32 = 1, FACTOR, "%", "Added to a strike for each point of strength.";
        strike_bonus_divisor: i32 = 2, DIVISOR, "", "A strike's bonus for degrees is strength divided by this.";
        strength_damage_divisor: i32 = 3, DIVISOR, "", "The damage bonus from strength is strength divided by this.";
        martial_damage_divisor: i32 = 3, DIVISOR, "", "The damage bonus from martial arts is the skill divided by this.";
        kata_points: i32 = 5, FACTOR, "points", "What a kata costs.";
        kata_skill: i32 = 5, FACTOR, "levels", "The skill with its weapon that a kata needs.";
        split_attack: i32 = -20, MODIFIER, "%", "To both attacks of a split strike.";
        per_guard: i32 = -4, Whole(-100, 0), "%", "To strikes on someone, for each rank held back as guard.";
        overbear_run_divisor: i32 = 2, DIVISOR, "", "Overbear needs a move of speed divided by this, rounded up.";
        overbear_base: i32 = 50, MODIFIER, "%", "The accuracy of an Overbear.";
        overbear_per_skill: i32 = 4, FACTOR, "%", "Added to an Overbear for each level of martial arts.";
        overbear_per_strength: i32 = 4, FACTOR, "%", "Added to an Overbear for each point of strength above the average.";
        average_strength: i32 = 5, FACTOR, "", "The strength that adds nothing to an Overbear.";
        resist_per_agility: i32 = 10, FACTOR, "%", "The chance to resist an Overbear, for each point of agility.";
        resist_per_size: i32 = 10, FACTOR, "%", "Added to resisting for each size class above the attacker's.";
        overbear_push: i32 = 2, SQUARES, "squares", "How far an Overbear pushes in microgravity.";
    }
});

impl Rules {
    pub fn walk_costs(&self) -> WalkCosts {
        WalkCosts {
            straight: self.step_cost,
            diagonal: self.diagonal_cost,
            crate_factor: self.crate_cost,
        }
    }

    /// Returns the faces that a die can show under these rules. All are equally likely.
    pub fn faces_of(&self, faces: i32) -> RangeInclusive<i32> {
        if self.fixed_dice {
            Dice::middle_face(faces)..=Dice::middle_face(faces)
        } else {
            1..=faces
        }
    }

    /// Returns each total that some dice can give under these rules, with its chance, lowest first.
    pub fn totals_of(&self, dice: Dice) -> impl Iterator<Item = (i32, f64)> + use<> {
        if self.fixed_dice {
            Dice::flat(dice.total_of(Dice::middle_face)).totals()
        } else {
            dice.totals()
        }
    }

    /// A level turns the momentum rules on with the switches of these names.
    pub const MOMENTUM: [&str; 3] = ["impact_push", "collisions", "jets"];

    pub fn switch_momentum(&mut self, is_on: bool) {
        self.impact_push = is_on;
        self.collisions = is_on;
        self.jets = is_on;
    }

    pub fn has_all_momentum(&self) -> bool {
        self.impact_push && self.collisions && self.jets
    }

    pub fn is_microgravity(&self, g: Decimal) -> bool {
        g <= self.microgravity
    }
}
