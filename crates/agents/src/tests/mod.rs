//! The agents against a fictional company in memory, and a scripted model.

mod choosing;
mod company;
mod dialects;
mod drafts;
mod judging;
mod model;
mod properties;
mod providers;
mod render;
mod toolbox;
