//! The memory of a server, and its open files.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use super::*;
use crate::cli::scratch::{EMIT_JOB, job_ends};

#[test]
fn stalled_uploads_give_way_to_other_senders() {
    const LARGEST: usize = 64 << 20;
    let scratch = Scratch::new();
    scratch.probe("probe.wasm", EMIT_JOB);
    let served = Served::start(&scratch, "-l probe.wasm");
    let address = &served.server.address;
    let blanks = vec![b' '; LARGEST - 1];
    let stalled = [0, 1, 2, 3].map(|app| {
        let mut stream = TcpStream::connect(address).unwrap();
        let head = format!(
            "POST /api/v1/applications/{app}/events HTTP/1.1\r\nHost: {address}\r\n\
             Connection: close\r\nContent-Length: {LARGEST}\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).unwrap();
        stream.write_all(&blanks).unwrap();
        stream
    });
    // Lets the server read what the sockets still hold.
    std::thread::sleep(std::time::Duration::from_millis(500));

    served.post("other", "", &job_ends(0..100)).is(200);

    let answers = stalled.map(|mut stream| {
        let mut answer = String::new();
        stream.write_all(b"\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    });
    let refused: Vec<_> = (answers.iter().filter(|it| it.starts_with("HTTP/1.1 503"))).collect();
    assert_eq!(refused.len(), 1, "{answers:?}");
    assert!(refused[0].contains("the body came slowly"), "{answers:?}");
}

/// The command, with a soft limit of 200 open files and a hard one of 900.
fn with_few_files(scratch: &Scratch, arguments: &str) -> Command {
    let inner = scratch.command(arguments);
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -Sn 200 && ulimit -Hn 900 && exec "$@""#,
        "sh",
    ]);
    shell.arg(inner.get_program()).args(inner.get_args());
    shell.envs(
        inner
            .get_envs()
            .filter_map(|(key, value)| Some((key, value?))),
    );
    shell.current_dir(scratch.path(""));
    shell
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_raises_its_limit_on_open_files() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let scratch = Scratch::new();
    scratch.probe("probe.wasm", EMIT_JOB);
    let mut command = with_few_files(&scratch, "serve --listen 127.0.0.1:0 -l probe.wasm");
    let mut server = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(server.stderr.take().unwrap()).lines();
    let listens = said.any(|line| line.unwrap().contains("listening on"));
    let limits = fs::read_to_string(format!("/proc/{}/limits", server.id()));
    server.kill().unwrap();
    server.wait().unwrap();

    assert!(listens);
    let limits = limits.unwrap();
    let files = limits.split_once("Max open files").unwrap().1;
    assert_eq!(files.split_whitespace().next(), Some("900"));
}

#[test]
fn the_command_of_run_keeps_its_limit_on_open_files() {
    let scratch = Scratch::new();
    scratch.probe("probe.wasm", EMIT_JOB);
    scratch.write("limit.sh", "ulimit -Sn > limit");
    let mut command = with_few_files(&scratch, "run -l probe.wasm -- sh limit.sh");
    assert!(command.output().unwrap().status.success());
    assert_eq!(scratch.read("limit"), "200\n");
}

#[test]
#[cfg(target_os = "linux")]
fn listeners_that_leak_do_not_take_the_server_beyond_its_memory() {
    const LEAK_A_MEBIBYTE: &str = "(memory.fill (i32.shl (memory.grow (i32.const 16)) \
        (i32.const 16)) (i32.const 1) (i32.const 1048576)) (i32.const 0)";
    let scratch = Scratch::new();
    scratch.probe("probe.wasm", LEAK_A_MEBIBYTE);
    let served = Served::start(&scratch, "-l probe.wasm --max-memory 512MiB");
    let apps = ["a", "b", "c", "d"];
    for (batch, jobs) in [0..1, 1..200].into_iter().enumerate() {
        for app in apps {
            served.deliver(app, batch, false, &job_ends(jobs.clone()));
        }
    }
    eventually("every event is accounted for", || {
        let account = &served.get("/api/v1/listeners").json()["listeners"][0];
        let count = |key: &str| account[key].as_u64().unwrap();
        count("delivered") + count("dropped") == 800
    });
    let said = scratch.read("out.err");
    assert!(
        said.contains("the server does not have; raise --max-memory"),
        "{said}"
    );
    (served.post("late", "", &job_ends(0..1))).refuses(
        503,
        "too_many_applications",
        "--max-memory",
    );

    for app in apps {
        served.deliver(app, 2, true, "");
        served.await_state(app, "ended");
    }
    served.deliver("late", 0, true, &job_ends(0..1));
    let status = fs::read_to_string(format!("/proc/{}/status", served.server.id())).unwrap();
    let peak = status
        .split_once("VmHWM:")
        .unwrap()
        .1
        .split_whitespace()
        .next();
    let peak_mib = peak.unwrap().parse::<u64>().unwrap() >> 10;
    assert!((256..512).contains(&peak_mib), "{peak_mib} MiB");
}

#[test]
fn the_limit_on_memory_bounds_the_applications_before_they_have_grown() {
    let scratch = scratch_with_probe();
    let served = Served::start(&scratch, "-l probe.wasm --max-memory 512MiB");
    for app in 0..128 {
        served.post(&app.to_string(), "", &job_ends(0..1)).is(200);
    }
    let late = served.post("late", "", &job_ends(0..1));
    late.refuses(503, "too_many_applications", "--max-memory");
}

#[test]
fn a_batch_must_suit_the_limit_on_memory() {
    let scratch = Scratch::new();
    (scratch
        .run("serve --max-memory 1GiB --max-batch 64MiB")
        .exits(2))
    .says("a 64th of --max-memory");
    (scratch.run("serve --max-memory 10MiB").exits(2)).says("at least 256MiB");
}
