//! The database's own check that an append follows an event that it has.

use attesta_domain::{
    Tenant,
    actor::{Actor, ActorKind},
    views::Method,
};
use attesta_engine::{Engine, Error, NewPrincipal, Session, Settings, StoreError};
use attesta_testkit::{Attesta, Postgres};
use tokio::runtime::Runtime;

use crate::audit::run_sql;

on_both_profiles!(an_append_is_refused_unless_its_predecessor_is_there);

fn an_append_is_refused_unless_its_predecessor_is_there(attesta: &Attesta) {
    let runtime = Runtime::new().unwrap();
    // The engine is dropped within it.
    let _context = runtime.enter();
    let database_url = attesta.postgres.as_ref().map(Postgres::url);
    let engine = runtime
        .block_on(Engine::open(Settings { database_url, ..Settings::local(attesta.home()) }));
    let session =
        engine.unwrap().session(Tenant::default(), Actor::operator("tester", Method::Script));
    let add = |name: &str| {
        let (name, kind) = (name.into(), ActorKind::Person);
        let new = NewPrincipal { name, kind, roles: Default::default(), public_key: None };
        runtime.block_on(session.add_principal(new)).map(drop)
    };
    let names = |session: &Session| {
        let principals = runtime.block_on(session.principals()).unwrap();
        Vec::from_iter(principals.into_iter().map(|it| it.name)).join(" ")
    };
    let lose =
        |sequence| run_sql(attesta, &format!("DELETE FROM events WHERE sequence = {sequence}"));

    add("first").and(add("lost")).unwrap();
    lose(2);
    assert!(matches!(add("second"), Err(Error::Store(StoreError::Unfounded))));
    add("second").unwrap();
    assert_eq!(names(&session), "first second");

    // Another event stands in the lost one's place, so only the hash tells them apart.
    lose(2);
    attesta.text(&["principal", "add", "other", "--kind", "person"]);
    assert!(matches!(add("third"), Err(Error::Store(StoreError::Unfounded))));
    add("third").unwrap();
    assert_eq!(names(&session), "first other third");

    // A reader finds out as well.
    lose(3);
    assert_eq!(names(&session), "first other");
    assert_eq!(session.engine().store.setbacks(), 3);
}
