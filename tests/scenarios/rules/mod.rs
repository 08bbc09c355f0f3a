//! Whatever is thrown at an assessment, only people's approvals of the current draft pass a gate.

mod checker;
mod walk;

use std::collections::BTreeSet;

use attesta_domain::{
    Hash,
    actor::ActorKind,
    assessment::{Approval, Assessment, Command, Event, Phase},
    workflow::SHIPPED,
};
use cqrs_es::Aggregate;

use self::{checker::check, walk::Walk};

const SEEDS: u64 = 200;
const STEPS: usize = 80;
const STEPS_BETWEEN_FINISHES: usize = 20;

/// Follows the status to the end.
fn finish(mut walk: Walk, place: &str) -> Walk {
    for _ in 0..60 {
        let Some((command, actor)) = walk.way_on() else { break };
        let phase = walk.state.phase();
        walk.send(command, actor).unwrap_or_else(|why| panic!("{place}: stuck {phase:?}: {why}"));
    }
    let phase = walk.state.phase();
    assert!(matches!(phase.0, Phase::Closed | Phase::Cancelled), "{place}: stuck {phase:?}");
    assert_eq!(check(&walk.events), Ok(()), "{place}");
    walk
}

fn refolded(events: &[Event]) -> Assessment {
    let stored = serde_json::to_string(events).unwrap();
    let mut state = Assessment::default();
    serde_json::from_str::<Vec<Event>>(&stored).unwrap().into_iter().for_each(|it| state.apply(it));
    state
}

#[test]
fn no_command_of_any_actor_breaks_a_gate_or_leads_to_a_dead_end() {
    for (workflow, _) in SHIPPED {
        let (mut happened, mut refusals) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..SEEDS {
            let mut walk = Walk::new(workflow, seed);
            // Walks start at different depths, or few would reach the later gates.
            for _ in 0..seed / 2 % 20 {
                let Some((command, actor)) = walk.way_on() else { break };
                if walk.state.phase().1 != walk.state.workflow().gates().last() {
                    walk.send(command, actor).unwrap();
                }
            }
            for step in 0..STEPS {
                let place = format!("{workflow}, seed {seed}, step {step}");
                let (command, actor) = walk.arbitrary();
                match walk.send(command.clone(), actor.clone()) {
                    Err(refusal) => refusals.extend([refusal.code()]),
                    Ok(_) if matches!(command, Command::ReportRun { .. }) => {
                        assert_eq!(walk.send(command, actor), Ok(0), "{place}: heard twice");
                    }
                    Ok(_) => {}
                }
                if let Some((command, actor)) = walk.way_on() {
                    let moved = walk.fork().send(command, actor);
                    assert!(matches!(moved, Ok(1..)), "{place}: a dead end: {moved:?}");
                }
                if (step + 1) % STEPS_BETWEEN_FINISHES == 0 {
                    finish(walk.fork(), &place);
                }
            }
            assert_eq!(check(&walk.events), Ok(()), "{workflow}, seed {seed}");
            assert_eq!(refolded(&walk.events), walk.state, "{workflow}, seed {seed}");
            happened.extend(walk.events.iter().map(<&str>::from));
        }
        // The walks must reach the places where a fault could hide.
        for event in [
            "approvals_superseded",
            "assessment_cancelled",
            "assessment_closed",
            "documents_admitted",
            "documents_deferred",
            "draft_rejected",
            "draft_revised",
            "run_abandoned",
            "stage_retried",
        ] {
            assert!(happened.contains(event), "{workflow} never had {event}");
        }
        for code in ["APPROVAL_REQUIRED", "PERSON_REQUIRED", "ROLE_REQUIRED", "STALE_DRAFT"] {
            assert!(refusals.contains(code), "{workflow} never refused with {code}");
        }
        // Evidence is late once the gaps are approved, and that workflow has no gate after them.
        assert!(refusals.contains("LATE_EVIDENCE_PENDING") || workflow == "gap-analysis");
    }
}

#[test]
fn the_checker_finds_each_forgery() {
    let sound = finish(Walk::new("four-eyes", 0), "the straight path").events;
    let first = sound.iter().position(|it| matches!(it, Event::ApprovalGiven(_))).unwrap();
    let forged = |forge: fn(&mut Approval)| {
        let mut events = sound.clone();
        let Event::ApprovalGiven(approval) = &mut events[first] else { unreachable!() };
        forge(approval);
        check(&events).unwrap_err()
    };
    assert_eq!(forged(|it| it.by.kind = ActorKind::Service), "the approver is no person");
    assert_eq!(forged(|it| it.by.roles.clear()), "the approver lacks the role");
    assert_eq!(forged(|it| it.draft.draft = Hash::default()), "the draft is not current");
    assert_eq!(
        forged(|it| it.by.name = "partner".into()),
        "a gate was passed with too few approvals"
    );

    let without = |at: usize| check(&[&sound[..at], &sound[at + 1..]].concat()).unwrap_err();
    assert_eq!(without(first), "a gate was passed with too few approvals");
    assert_eq!(without(first + 2), "a stage ran ahead of a gate");
    assert_eq!(without(sound.len() - 2), "it closed with something open");
}
