//! The product as its users meet it, in one binary so that it links once.

mod api;
mod audit;
mod cluster;
mod conclusions;
mod decisions;
mod layering;
mod lifecycle;
mod pages;
mod quoting;
mod scenarios;
