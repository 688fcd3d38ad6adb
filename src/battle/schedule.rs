//! Which systems take each step, and in what order. Every step that one system asks for is resolved before the next
//! system runs.

use super::mechanics::{
    abilities, aim, ammunition, attacks, close_combat, collisions, counters, darkness, defence,
    dice, doors, exits, fog, gravity, grenades, impacts, interruptions, inventory, jetting,
    late_events, loose_objects, object_damage, object_memory, overbear, placing, pose, posture,
    questions, referee, reserves, rule_effects, rule_firing, rule_state, rule_triggers, shooting,
    smoke, stun, suppression, tags, turns, victory, walking, wounds,
};
use super::out_of_turn;
use crate::battle::engine::{StepSchedule, SystemList};
use crate::battle::events::{
    GravityChanged, History, Resupplied, StandingAnswerSet, TerrainChanged, Unloaded,
};
use crate::battle::model::{Action, Attack, Defence, Mode, Pace, Push};
use crate::battle::queries::{momentum, sight, triggers};
use crate::battle::state::{Cascade, Guarding, View};
use crate::battle::steps::{
    ActionEnd, ActionStart, AnnounceSightings, Answer, ApplyEffect, Arrive, Ask, AttackByRule,
    AttackObject, AttackOutOfTurn, BattleStart, Blast, BoardChanged, Breach, CallOut,
    CaughtBySuppression, Charge, Choose, ComeBack, CountUse, Declare, DeclareWinner, Deliver,
    DigIn, Dive, DropProne, FireAgain, FireRule, GiveTag, GiveWeapon, Heal, Hide, Interrupt, Jet,
    KnockDown, LandHits, Leave, LieDown, LookAround, LoseTicks, LoseTrack, MoveDoor, NextAction,
    NoteFiring, ObjectChanged, Offer, Overrule, Pass, Passage, PayForOpening, PayForReaction,
    Place, PutOut, RefereeHp, RefereeMove, Reload, ReviewGoals, Revive, RoundEnd, RoundStart,
    Search, Sequence, SetAway, SetCounter, SetHp, SetOffBroken, SetParameter, SetReaction, Settle,
    ShareSightings, SpendMove, Spot, SquareEntered, StandUp, Step, StopWalk, Stopped, StrikeRoll,
    Stun, Suppress, TakeAim, TakeWeapon, Teleport, Tell, TellOfTravel, Throw, TotalDefence, Travel,
    Trigger, TryRules, Untag, UseAbility, UseBoots, UseConsole, UseDoor, Walk, WalkOn, Wounded,
};
use crate::level::Level;
use crate::level::house_rules::{Cost, Event};

pub type Schedule = StepSchedule<Step, View, History>;

/// Begins a list of systems for the steps of type `T`.
pub fn on<T>() -> SystemList<Step, View, History, T> {
    SystemList::EMPTY
}

/// What a battle is played for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The battle keeps its history, and may be shown.
    Play,
    /// Only the events of the last order are kept, as in the lab.
    Simulation,
    /// The battle is a copy in which the computer looks ahead. It keeps only the events of the last order.
    Search,
    /// The battle is a copy that tries one order many times, and stops where the action would end. It keeps only the
    /// events of the last order.
    Trial,
}

/// The features that a battle uses. A system is left out of any battle in which it could do nothing.
#[derive(Clone, Copy)]
struct Needs {
    purpose: Purpose,
    fog: bool,
    physics: bool,
    house_rules: bool,
    staged_goals: bool,
    single_stun: bool,
    /// Whether a mechanic takes the step `SquareEntered`.
    watched_walks: bool,
}

/// Builds the schedule for a level. `reactions` adds any systems that take `SquareEntered`. It may add systems to other
/// steps too, and those run before the standard ones.
pub fn build(level: &Level, purpose: Purpose, reactions: fn(&mut Schedule)) -> Schedule {
    let mut schedule = Schedule::default();
    reactions(&mut schedule);
    let needs = Needs {
        purpose,
        fog: level.header.fog,
        physics: level.has_physics(),
        house_rules: level.is_scripted,
        staged_goals: level.has_staged_goals,
        single_stun: level.rules.single_stun,
        watched_walks: schedule.has_systems_for::<SquareEntered>(),
    };
    for add in [
        rounds_and_actions,
        questions_and_reactions,
        moving,
        pushing,
        attacking,
        defending,
        harming,
        objects,
        seeing,
        goals,
        house_rules,
    ] {
        add(&mut schedule, needs);
    }
    schedule
}

fn is_undecided<S>(_: &S, view: &View) -> bool {
    view.outcome().is_none()
}

fn has_fog_or_darkness<S>(_: &S, view: &View) -> bool {
    sight::has_fog_or_darkness(view)
}

#[rustfmt::skip]
fn rounds_and_actions(schedule: &mut Schedule, needs: Needs) {
    use rule_triggers::{announce, is_awaited};
    let is_search = needs.purpose == Purpose::Search;

    schedule.add(on::<BattleStart>()
        .run(darkness::everyone_looks).when(has_fog_or_darkness)
        .run(announce::<BattleStart>).when(is_awaited).only_if(needs.house_rules)
        .then(|_, _| RoundStart).when(is_undecided));
    schedule.add(on::<RoundStart>()
        .run(dice::reseed_for_round).only_if(is_search)
        .run(turns::count_round)
        .run(gravity::drift_on).when(|_, view| momentum::drift_pushes(view).next().is_some())
        .run(object_damage::set_off_broken).only_if(needs.physics)
        .run(announce::<RoundStart>).when(is_awaited).only_if(needs.house_rules)
        .run(victory::judge_drift).when(|_, view| victory::could_be_decided(view))
        .run(turns::roll_initiative).when(is_undecided)
        .then(|_, _| NextAction { after: None }).when(is_undecided));
    schedule.add(on::<NextAction>().run(turns::start_next_action));
    schedule.add(on::<PayForOpening>().run(turns::pay_for_opening));
    schedule.add(on::<ActionStart>()
        .run(dice::reseed_for_action).only_if(is_search)
        .run(posture::forget_last_move).when(|start, view| view[start.who].has_moved())
        .run(close_combat::lower_guard).when(|start, view| view[start.who].guard.ranks > 0)
        .run(defence::stop_guarding).when(|start, view| view[start.who].defending.guarding != Guarding::No)
        .run(abilities::begin_action).when(abilities::has_used_any).only_if(needs.house_rules)
        .run(fog::discover_clouds::<ActionStart>).when(fog::might_find_a_cloud).only_if(needs.fog)
        .run(announce::<ActionStart>).when(is_awaited).only_if(needs.house_rules));
    schedule.add(on::<Pass>().run(turns::pass));
    if needs.purpose != Purpose::Trial {
        schedule.add(on::<ActionEnd>()
            .run(object_damage::set_off_broken).only_if(needs.physics)
            .run(turns::log_cost_rules).only_if(needs.house_rules)
            .run(turns::pay_for_action)
            .run(stun::allow_new_stuns).only_if(needs.single_stun)
            .run(darkness::forget_if_out_of_sight).when(darkness::is_remembered_unseen)
            .run(doors::forget_door).when(|_, view| view.state.door_used.0).only_if(needs.physics)
            .run(fog::remember_lookout).only_if(needs.fog)
            .run(announce::<ActionEnd>).when(is_awaited).only_if(needs.house_rules)
            .run(victory::judge_action).when(victory::could_action_decide)
            .then(|end, _| NextAction { after: Some(end.who) }).when(is_undecided));
    }
    // Tags expire after the `RoundEnd` house rules have run, so that a tag counts for the whole of its last round.
    schedule.add(on::<RoundEnd>()
        .run(smoke::clear).when(|_, view| view.clouds().next().is_some())
        .run(announce::<RoundEnd>).when(is_awaited).only_if(needs.house_rules)
        .run(tags::expire).when(|_, view| tags::expired(view).next().is_some()).only_if(needs.house_rules)
        .run(victory::judge_round)
        .then(|_, _| RoundStart).when(is_undecided));
    schedule.add(on::<Settle>()
        .then(|_, _| SetOffBroken).when(|_, view| view.state.cascade.tries > 0).only_if(needs.physics)
        .then(|_, _| ReviewGoals).when(|_, view| view.level().has_staged_goals && view.outcome().is_none())
        .run(victory::cut_action_short).when(|_, view| victory::is_action_over(view))
        .run(rule_firing::end_cascade).when(|_, view| view.state.cascade != Cascade::default()));
    schedule.add(on::<BoardChanged>()
        .run(gravity::react_to_board_change)
        .run(loose_objects::react_to_board_change).when(|_, view| loose_objects::unsettled(view).next().is_some())
        .run(darkness::everyone_looks).when(has_fog_or_darkness)
        .then(|_, _| AnnounceSightings).only_if(needs.fog));
    schedule.add(on::<Tell>().run(late_events::tell));
    schedule.add(on::<RefereeMove>().run(referee::move_someone));
    schedule.add(on::<RefereeHp>().run(referee::set_hp));
}

#[rustfmt::skip]
fn questions_and_reactions(schedule: &mut Schedule, _: Needs) {
    schedule.add(on::<Ask>().run(questions::ask));
    schedule.add(on::<Offer>()
        .run(questions::note_interruption)
        .run(questions::offer)
        .run(questions::apply_if_accepted));
    schedule.add(on::<Choose>().run(questions::close).run(questions::note_choice));
    schedule.add(on::<AttackOutOfTurn>()
        .run(out_of_turn::attack)
        .run(questions::note_interruption));
    schedule.add(on::<StopWalk>().run(walking::stop));
    schedule.add(on::<Sequence>().run(interruptions::take_in_order));
}

#[rustfmt::skip]
fn moving(schedule: &mut Schedule, needs: Needs) {
    let is_shown = needs.purpose == Purpose::Play;
    let is_plain = !(needs.fog || needs.house_rules || needs.staged_goals || needs.watched_walks);

    schedule.add(on::<Walk>()
        .run(darkness::notice_on_the_way::<Walk>).when(has_fog_or_darkness).only_if(is_plain)
        .run(pose::face_onward::<Walk>).only_if(is_plain && is_shown)
        .run(walking::walk_in_plain_sight).only_if(is_plain)
        .run(walking::log_speed_rules).only_if(needs.house_rules)
        .run(aim::lose::<Walk>).when(aim::has_aim_to_lose)
        .run(walking::start::<false>).only_if(!is_plain && !needs.watched_walks)
        .run(walking::start::<true>).only_if(needs.watched_walks));
    schedule.add(on::<WalkOn>().run(walking::walk_on));
    schedule.add(on::<Travel>()
        .then(|travel, _| StopWalk { who: travel.who, is_logged: false }).when(|travel, _| !travel.is_walk).only_if(needs.house_rules || needs.watched_walks)
        .run(darkness::notice_on_the_way::<Travel>).when(has_fog_or_darkness).only_if(!needs.fog)
        .run(fog::start_trail).only_if(needs.fog)
        .run(pose::face_onward::<Travel>).when(|travel, _| travel.is_walk).only_if(is_shown)
        .run(walking::look_from_each_square).only_if(needs.fog)
        .run(walking::go_to_last_square).only_if(!needs.fog)
        .run(aim::lose::<Travel>).when(aim::has_aim_to_lose));
    schedule.add(on::<TellOfTravel>()
        .run(fog::tell_of_trail).only_if(needs.fog)
        .run(fog::tell_everyone_of_travel).only_if(!needs.fog));
    schedule.add(on::<Place>()
        .run(walking::place)
        .run(aim::lose::<Place>).when(aim::has_aim_to_lose));
    schedule.add(on::<SpendMove>()
        .run(posture::spend_move)
        .run(aim::lose::<SpendMove>).when(aim::has_aim_to_lose));
    schedule.add(on::<StandUp>().run(posture::stand_up));
    schedule.add(on::<DropProne>().run(posture::drop_prone));
    schedule.add(on::<LieDown>().run(posture::lie_down));
    schedule.add(on::<Arrive>().run(reserves::arrive).when(|step, view| view[step.who].is_in_reserve()));
}

#[rustfmt::skip]
fn pushing(schedule: &mut Schedule, needs: Needs) {
    schedule.add(on::<DigIn>().run(gravity::dig_in));
    schedule.add(on::<UseBoots>().run(gravity::use_boots));
    schedule.add(on::<Jet>().run(jetting::jet));
    schedule.add(on::<Push>()
        .run(gravity::push).when(|push, _| push.who.combatant().is_some())
        .run(loose_objects::push).when(|push, _| push.who.object().is_some()).only_if(needs.physics));
    schedule.add(on::<Stopped>().run(collisions::collide).only_if(needs.physics));
}

#[rustfmt::skip]
fn attacking(schedule: &mut Schedule, needs: Needs) {
    let is_shown = needs.purpose == Purpose::Play;
    let is_on_combatant = |attack: &Attack| attack.target.combatant().is_some();

    schedule.add(on::<TakeAim>().run(aim::take_aim));
    schedule.add(on::<Reload>().run(ammunition::reload).run(pose::take_up_gun).only_if(is_shown));
    schedule.add(on::<Attack>().then(attacks::declare).then(attacks::announce));
    schedule.add(on::<AttackObject>().then(attacks::declare).then(attacks::announce));
    schedule.add(on::<Suppress>().then(attacks::declare).then(attacks::announce));
    schedule.add(on::<Throw>().then(attacks::declare).then(attacks::announce));
    schedule.add(on::<Declare>()
        .run(ammunition::spend).when(|step, _| step.attack.mode.is_gunfire() || step.attack.mode == Mode::Throw)
        .run(gravity::brace_with_boots).when(|step, _| step.attack.boots)
        .run(close_combat::raise_guard).when(|step, _| step.attack.mode == Mode::Strike)
        .run(defence::fight_defensively).when(|step, _| step.attack.defensive)
        .run(darkness::flash).when(darkness::is_first_flash_of_round)
        .run(pose::face_target).only_if(is_shown));
    schedule.add(on::<Deliver>()
        .run(shooting::fire::<Deliver>).when(move |step, _| step.attack.mode.is_gunfire() && is_on_combatant(&step.attack))
        .run(close_combat::strike).when(move |step, _| step.attack.mode.is_strike() && is_on_combatant(&step.attack))
        .run(suppression::sweep).when(|step, _| step.attack.mode == Mode::Suppression)
        .run(grenades::throw).when(|step, _| step.attack.mode == Mode::Throw)
        .run(object_damage::attack).when(|step, _| step.attack.target.object().is_some()).only_if(needs.physics)
        .run(aim::lose::<Deliver>).when(aim::has_aim_to_lose)
        .run(defence::dive_late).when(|step, _| step.attack.late_dive.is_some())
        .run(impacts::shove).when(|step, _| step.attack.mode.is_gunfire()).only_if(needs.physics)
        .run(gravity::recoil).when(gravity::may_kick)
        .then(|step, _| ActionEnd::after(&step.attack)).when(|step, _| !step.attack.is_out_of_turn));
    schedule.add(on::<StrikeRoll>().run(close_combat::land_blow).when(|blow, view| !view[blow.target].has_fallen()));
    schedule.add(on::<Charge>().run(overbear::charge));
    schedule.add(on::<CaughtBySuppression>()
        .run(suppression::attack_victim)
        .run(suppression::test_nerve).when(|caught, view| !view[caught.who].health.out));
    schedule.add(on::<Blast>()
        .run(grenades::explode)
        .run(object_damage::catch_fragments).only_if(needs.physics)
        .run(grenades::push_from_blast)
        .run(smoke::spread).when(|blast, view| blast.grenade(view).smoke > 0));
}

#[rustfmt::skip]
fn defending(schedule: &mut Schedule, _: Needs) {
    let costs_ticks = |answer: &Answer, view: &View| answer.defence != Defence::Decline && view.rules().defensive_actions;

    schedule.add(on::<TotalDefence>().run(defence::defend_totally));
    schedule.add(on::<SetReaction>().run(defence::set_reaction));
    schedule.add(on::<Answer>()
        .run(questions::close).when(|_, view| view.question().is_some())
        .then(|answer, _| PayForReaction { who: answer.question.defender }).when(costs_ticks)
        .run(overbear::resist_or_fall).when(|answer, _| answer.question.resist_needed.is_some())
        .run(defence::defend).when(|answer, _| answer.question.resist_needed.is_none()));
    schedule.add(on::<PayForReaction>().run(turns::pay_for_reaction));
    schedule.add(on::<Dive>().run(defence::dive));
}

#[rustfmt::skip]
fn harming(schedule: &mut Schedule, needs: Needs) {
    schedule.add(on::<LandHits>()
        .run(wounds::land_hits).when(wounds::hits_someone_standing)
        .run(object_damage::land_hits).when(object_damage::hits_something_breakable).only_if(needs.physics)
        .run(impacts::note).when(|step, _| step.origin.mode().is_some_and(Mode::is_gunfire)).only_if(needs.physics)
        .run(rule_triggers::miss).when(rule_triggers::is_awaited_miss).only_if(needs.house_rules));
    schedule.add(on::<Wounded>().run(aim::lose::<Wounded>).when(aim::has_aim_to_lose));
    schedule.add(on::<Stun>().run(stun::roll_stun).when(stun::takes_effect));
    schedule.add(on::<KnockDown>().run(posture::knock_down).when(|step, view| view[step.who].can_be_knocked_down()));
    schedule.add(on::<PutOut>()
        .run(wounds::put_out).when(|fall, view| !view[fall.who].health.out)
        .run(gravity::come_to_rest).when(|fall, view| view[fall.who].is_drifting()));
    schedule.add(on::<SetHp>().run(wounds::set_hp));
    schedule.add(on::<SetAway>().run(wounds::set_away).run(gravity::leave_at_rest));
}

#[rustfmt::skip]
fn objects(schedule: &mut Schedule, needs: Needs) {
    schedule.add(on::<UseDoor>().run(doors::use_door));
    schedule.add(on::<UseConsole>().run(doors::use_console));
    schedule.add(on::<MoveDoor>().run(doors::move_door));
    schedule.add(on::<ObjectChanged>().run(object_memory::watch).only_if(needs.fog));
    schedule.add(on::<SetOffBroken>().run(object_damage::set_off_broken).only_if(needs.physics));
    schedule.add(on::<Breach>().run(object_damage::breach));
}

#[rustfmt::skip]
fn seeing(schedule: &mut Schedule, needs: Needs) {
    schedule.add(on::<LookAround>()
        .run(darkness::notice).when(has_fog_or_darkness)
        .run(object_memory::look_around).when(object_memory::has_news).only_if(needs.fog && needs.physics)
        .run(fog::update_contacts).only_if(needs.fog)
        .run(fog::discover_clouds::<LookAround>).when(fog::might_find_a_cloud).only_if(needs.fog));
    schedule.add(on::<AnnounceSightings>().run(fog::announce_sightings).only_if(needs.fog));
    schedule.add(on::<LoseTrack>().run(fog::forget_lookouts));
    schedule.add(on::<Spot>().run(darkness::spot));
    schedule.add(on::<Search>().run(darkness::search));
    schedule.add(on::<CallOut>().run(darkness::call_out));
    schedule.add(on::<ShareSightings>().run(darkness::share_sightings));
    schedule.add(on::<Hide>().run(darkness::hide));
}

#[rustfmt::skip]
fn goals(schedule: &mut Schedule, _: Needs) {
    // The house rules run before a combatant leaves by an exit, so that a rule that guards the exit can stop it.
    schedule.add(on::<Passage>()
        .run(rule_triggers::enter).when(|_, view| triggers::listens_for(view, Event::Enter))
        .run(exits::pass_exit));
    schedule.add(on::<CountUse>().run(exits::count_use));
    schedule.add(on::<ReviewGoals>().run(exits::review));
    schedule.add(on::<Leave>().run(exits::leave));
}

#[rustfmt::skip]
fn house_rules(schedule: &mut Schedule, needs: Needs) {
    if !needs.house_rules {
        return;
    }
    schedule.add(on::<Trigger>().run(rule_firing::queue_or_try).when(|trigger, view| triggers::could_fire_any(view, trigger)));
    schedule.add(on::<TryRules>().run(rule_firing::try_rules));
    schedule.add(on::<FireRule>().run(rule_firing::fire_accepted));
    schedule.add(on::<StandingAnswerSet>().run(questions::set_standing_answer));
    schedule.add(on::<UseAbility>()
        .run(abilities::record_use)
        .then(|used, _| SpendMove { who: used.who, pace: Pace::Recover }).when(abilities::costs(Cost::Move))
        .run(rule_firing::use_ability)
        .then(|_, _| SetOffBroken).only_if(needs.physics)
        .then(|used, _| ActionEnd { who: used.who, action: Action::Ability(used.rule) }).when(abilities::costs(Cost::Deed)));
    schedule.add(on::<Interrupt>().run(interruptions::begin).run(interruptions::go_on));
    schedule.add(on::<Overrule>().run(interruptions::overrule));
    schedule.add(on::<FireAgain>().run(shooting::fire::<FireAgain>));
    schedule.add(on::<AttackByRule>()
        .run(interruptions::begin_attack_by_rule)
        .then(|_, _| SetOffBroken).only_if(needs.physics)
        .run(interruptions::end_attack_by_rule));
    schedule.add(on::<ApplyEffect>().run(rule_effects::perform));
    schedule.add(on::<SetParameter>().run(rule_state::set_parameter));
    schedule.add(on::<NoteFiring>().run(rule_state::note_firing));
    schedule.add(on::<SetCounter>().run(counters::set));
    schedule.add(on::<Teleport>().run(gravity::stop_drift).run(placing::teleport));
    schedule.add(on::<Revive>().run(placing::revive));
    schedule.add(on::<ComeBack>().run(wounds::come_back).run(turns::wait_for_next_round));
    schedule.add(on::<GiveWeapon>().run(inventory::give));
    schedule.add(on::<TakeWeapon>().run(inventory::take).run(pose::drop_lost_weapon).only_if(needs.purpose == Purpose::Play));
    schedule.add(on::<GravityChanged>().run(rule_state::change_gravity));
    schedule.add(on::<TerrainChanged>().run(rule_state::change_terrain));
    schedule.add(on::<GiveTag>().run(tags::give));
    schedule.add(on::<Untag>().run(tags::take).when(|step, view| view.has_tag(step.who, step.tag)));
    schedule.add(on::<Heal>().run(wounds::heal));
    schedule.add(on::<LoseTicks>().run(stun::lose_ticks));
    schedule.add(on::<Resupplied>().run(ammunition::resupply));
    schedule.add(on::<Unloaded>().run(ammunition::unload));
    schedule.add(on::<DeclareWinner>().run(victory::declare_winner));
}
