//! End-to-end tests: the real binary, real components and real event logs.

#![expect(clippy::unwrap_used, reason = "helpers fail the test that calls them")]

mod broker;
mod cli;
mod corpus;
mod doctor;
mod fleet;
mod follow;
mod guard;
mod history;
mod languages;
mod library;
mod lineage;
mod live;
mod manual;
mod on_spark;
mod outputs;
mod python_api;
mod released;
mod replay;
mod sandbox;
mod serve;
mod service;
mod status;
mod stores;
mod support;
