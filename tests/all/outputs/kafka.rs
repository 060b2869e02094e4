//! Records sent to a real Kafka broker.

use super::scratch;
use crate::broker::Broker;
use crate::cli::scratch::{APPLICATION_END, Run, application_start, job_ends};
use crate::live::eventually;
use crate::serve::Served;

#[test]
fn a_broker_that_is_killed_ends_with_every_record_in_order() {
    const APPS: [&str; 4] = ["a", "b", "c", "d"];
    let Some(mut broker) = Broker::new() else {
        return;
    };
    let scratch = scratch();
    let url = format!("kafka://127.0.0.1:{}/spark", broker.plain);
    let served = Served::start(&scratch, &format!("-l probe.wasm --output {url}"));
    let has = |series: &str, value: u32| {
        let line = format!("emberbus_output_{series}{{output=\"{url}\"}} {value}\n");
        served.metrics_text().contains(&line)
    };
    let deliver = |batch, lines: &dyn Fn(&str) -> String| {
        for app in APPS {
            served.deliver(app, batch, batch == 3, &lines(app));
        }
    };

    deliver(0, &|app| application_start(app) + &job_ends(0..500));
    eventually("the first are there", || has("delivered_total", 2000));
    deliver(1, &|_| job_ends(500..3000));
    broker.service = None;
    deliver(2, &|_| job_ends(3000..4000));
    eventually("the output fails", || has("failing", 1));
    broker.start();
    deliver(3, &|_| job_ends(4000..5000) + APPLICATION_END);
    eventually("all are there", || has("delivered_total", 20_004));
    served.server.drain();

    let (written, messages) = (scratch.read("out.jsonl"), broker.messages());
    assert_eq!(messages.len(), APPS.len());
    for app in APPS {
        let start = format!("{{\"app\":\"{app}\"");
        let expected: Vec<_> = written
            .lines()
            .filter(|it| it.starts_with(&start))
            .collect();
        assert_eq!(messages[&("spark".into(), app.into())], expected);
    }
}

#[test]
fn tls_logins_lineage_and_refusals() {
    let Some(broker) = Broker::new() else {
        return;
    };
    let scratch = scratch();
    let replay = |arguments: &str, url: &str, timeout: u32, is_trusted: bool| {
        let output = format!("[[output]]\nto = {{ env = 'TO' }}\ntimeout = '{timeout}s'\n");
        let format = if url.ends_with("/lineage") {
            "openlineage"
        } else {
            "json"
        };
        scratch.write("emberbus.toml", format!("{output}format = '{format}'"));
        let mut command = scratch.command(&format!("replay {arguments} --config emberbus.toml"));
        command.envs(is_trusted.then(|| ("SSL_CERT_FILE", broker.scratch.path("broker.pem"))));
        let run = Run::from(command.env("TO", url).output().unwrap());
        assert!(!run.stderr.contains("s3cret"), "{}", run.stderr);
        run
    };
    let secure = |password: &str, sasl: &str| {
        let port = broker.secure;
        format!("kafka://etl:{password}@127.0.0.1:{port}/{sasl}?tls=true&sasl={sasl}")
    };
    let plain = |topic| format!("kafka://127.0.0.1:{}/{topic}", broker.plain);
    const JOBS: &str = "app -l probe.wasm";
    const MECHANISMS: [&str; 3] = ["plain", "scram-sha-256", "scram-sha-512"];

    for sasl in MECHANISMS {
        replay(JOBS, &secure("s3cret%2Fword", sasl), 60, true).exits(0);
    }
    let wrong = replay(JOBS, &secure("s3cret", "plain"), 4, true);
    wrong.exits(3).says("SaslAuthenticationFailed");
    let untrusted = replay(JOBS, &secure("s3cret%2Fword", "plain"), 4, false);
    untrusted.exits(3).says("certificate");
    let large = format!("{JOBS} --set probe.large=\"{}\"", "x".repeat(110_000));
    let large = replay(&large, &plain("large"), 60, true);
    large
        .exits(3)
        .says("MessageTooLarge")
        .says("1 of 6 records");
    replay("etl -l lineage", &plain("lineage"), 60, true).exits(0);

    let messages = broker.messages();
    for topic in MECHANISMS.into_iter().chain(["large"]) {
        assert_eq!(messages[&(topic.into(), "app-1".into())].len(), 5);
    }
    let filed = scratch.run("replay etl -l lineage --output - --output-format openlineage");
    let events = &messages[&("lineage".into(), "run:default/etl".into())];
    assert_eq!(*events, Vec::from_iter(filed.stdout.lines()));
}
