//! The worst that a listener can try.

use std::hint::black_box;

use emberbus_sdk::{Context, LogLevel, Result};
use wasip2::clocks::{monotonic_clock, wall_clock};
use wasip2::sockets::network::IpAddressFamily;

const DAY_NS: u64 = 86_400_000_000_000;

pub(crate) fn commit(deed: Option<&str>, cx: &mut Context) -> Result {
    match deed.unwrap_or("nothing") {
        "nothing" => {}
        "error" => return Err("asked to fail".into()),
        "panic" => panic_on_request(),
        "exit" => wasip2::cli::exit::exit(Ok(())),
        "remove" => cx.remove_listener(),
        "timer" => cx.set_timer("soon", cx.event_time() + 20)?,
        "loop" => loop {
            black_box(());
        },
        "recursion" => _ = black_box(recurse(0)),
        "sudden-growth" => _ = black_box(Vec::<u8>::with_capacity(1 << 30)),
        "leak" => _ = black_box(vec![1_u8; 1 << 20].leak()),
        "handles" => loop {
            std::mem::forget(wasip2::cli::stdout::get_stdout());
        },
        "host-calls" => loop {
            cx.event_time();
        },
        "random-flood" => _ = wasip2::random::random::get_random_bytes(u64::MAX),
        "output-flood" => loop {
            cx.emit("flood", &"x".repeat(10_000))?;
        },
        "log-flood" => loop {
            cx.log(LogLevel::Warn, "flood");
        },
        "print-flood" => loop {
            print(b"flood")?;
        },
        "series-flood" => {
            (0_u64..).try_for_each(|id| cx.set_gauge("flood", &[("id", &id.to_string())], 1.0))?
        }
        "print" => print(b"red \x1b[31m\xff\rforged\nerror: second line\n")?,
        "random" => cx.emit("random", &wasip2::random::random::get_random_bytes(11))?,
        "bad-topic" => cx.emit("two words", &1)?,
        "bad-metric" => cx.set_gauge("calls", &[], 1.0)?,
        "sleep" => {
            let before = wall_clock::now().seconds;
            monotonic_clock::subscribe_duration(DAY_NS).block();
            cx.emit("slept", &[before, wall_clock::now().seconds - before])?;
        }
        "timed-sleep" => {
            let before = monotonic_clock::now();
            monotonic_clock::subscribe_duration(DAY_NS).block();
            cx.emit("monotonic", &[before, monotonic_clock::now()])?;
        }
        "file" => {
            let folders = wasip2::filesystem::preopens::get_directories().len();
            let variables = wasip2::cli::environment::get_environment().len();
            cx.emit("reachable", &(folders + variables))?;
        }
        "socket" => {
            _ = wasip2::sockets::tcp_create_socket::create_tcp_socket(IpAddressFamily::Ipv4)?
        }
        "name-lookup" => {
            let network = wasip2::sockets::instance_network::instance_network();
            wasip2::sockets::ip_name_lookup::resolve_addresses(&network, "localhost")?;
        }
        "http" => _ = wasip2::http::types::Fields::new(),
        unknown => return Err(format!("no deed is called {unknown}").into()),
    }
    Ok(())
}

#[inline(never)]
fn panic_on_request() {
    panic!("asked to panic");
}

#[expect(unconditional_recursion, reason = "that is the deed")]
#[inline(never)]
fn recurse(depth: u64) -> u64 {
    black_box(recurse(black_box(depth) + 1)) ^ depth
}

fn print(bytes: &[u8]) -> Result {
    Ok(wasip2::cli::stdout::get_stdout().blocking_write_and_flush(bytes)?)
}
