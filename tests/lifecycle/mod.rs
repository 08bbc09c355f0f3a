//! Whole assessments, through the binary.

/// Runs each function of an `&Attesta` as a test on the local profile and on the deployed one.
macro_rules! on_both_profiles {
    ($($test:ident),* $(,)?) => {
        mod local {
            $(#[test]
            fn $test() {
                super::$test(&attesta_testkit::Attesta::local());
            })*
        }

        mod servers {
            $(#[test]
            #[ignore = "needs Postgres and NATS"]
            fn $test() {
                super::$test(&attesta_testkit::Attesta::deployed());
            })*
        }
    };
}

mod bad_input;
mod careless;
mod compose;
mod crashes;
mod damage;
mod demo;
mod engagement;
mod field_cases;
mod manual;
mod model_hosts;
mod next_year;
mod real_data;
mod setback;
mod store;
pub mod support;
pub mod terminal;
mod upgrades;
mod workers;
