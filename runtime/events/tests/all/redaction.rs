//! Secret settings are masked, and nothing else is touched.

use emberbus_events::{Event, JobStart, Redactor};
use serde_json::{Value, json};

use crate::support::*;

const MASK: &str = "*********(redacted)";
const ENVIRONMENT: &str = "SparkListenerEnvironmentUpdate";

fn redact(event: Event) -> Event {
    Redactor::default().redact(event)
}

/// A redactor that has seen the application's own rule.
fn with_rule(rule: &str) -> Redactor {
    let redactor = Redactor::default();
    let fields = json!({"Spark Properties": {"spark.redaction.regex": rule}});
    redactor.redact(event(ENVIRONMENT, fields));
    redactor
}

fn masks(redactor: &Redactor, key: &str, value: &str) -> bool {
    let fields = json!({"Job ID": 1, "Properties": {key: value}});
    let job = redactor.redact(event("SparkListenerJobStart", fields));
    let [(read_key, read)] = job.part(JobStart::PROPERTIES).unwrap().try_into().unwrap();
    assert!(read_key == key && (read == value || read == MASK));
    read == MASK
}

#[test]
fn sparks_rule_applies_to_the_key_and_to_the_value() {
    let redactor = Redactor::default();
    for text in [
        "my.SECRET",
        "Password",
        "a.token.b",
        "fs.s3a.access.key",
        "accessKey",
    ] {
        assert!(masks(&redactor, text, "x"), "{text}");
        assert!(
            masks(&redactor, "source", &format!("jdbc:x?{text}=1")),
            "{text}"
        );
    }
    assert!(!masks(&redactor, "spark.app.name", "access-key"));
}

#[test]
fn the_keys_of_hadoop_and_the_stores_are_secret_even_on_a_command_line() {
    let redactor = Redactor::default();
    for key in [
        "spark.x.credential",
        "fs.gs.auth.client.id",
        "fs.s3a.encryption.key",
        "fs.s3a.bucket.logs.server-side-encryption.key",
        "fs.azure.encryption.encoded.client-provided-key",
        "ssl.keystore.pass",
        "javax.jdo.option.ConnectionURL",
    ] {
        assert!(masks(&redactor, key, "x"), "{key}");
        let command = format!("SparkSubmit --conf {key}=x job.py");
        assert!(masks(&redactor, "sun.java.command", &command), "{key}");
    }
}

#[test]
fn what_names_jobs_and_tables_is_kept_unless_it_holds_a_password() {
    let redactor = Redactor::default();
    let catalog = "spark.sql.catalog.shop.url";
    for (key, value) in [
        (catalog, "jdbc:postgresql://db:5432/shop"),
        ("spark.app.name", "hourly"),
        ("user.dir", "/home/username/etl"),
        ("fs.defaultFS", "abfss://logs@acme.dfs.core.windows.net"),
    ] {
        assert!(!masks(&redactor, key, value), "{key}");
    }
    assert!(masks(
        &redactor,
        catalog,
        "jdbc:mysql://etl:hunter2@db/shop"
    ));
}

#[test]
fn settings_in_a_text_are_masked_in_any_field_of_any_event() {
    let cases = include_str!("settings_in_text.txt").lines();
    for case in cases.filter(|line| !line.starts_with('#')) {
        let case = case.replace("\\n", "\n");
        let pieces = || case.split(['«', '»']);
        let clear: String = pieces().collect();
        let masked = pieces().step_by(2).collect::<Vec<_>>().join(MASK);
        let holding = |text: &str| {
            let stages = json!([{"Details": text, "RDD Info": [{"Callsite": text}]}]);
            let properties = json!({"callSite.long": text, "spark.job.description": text});
            let job = json!({"Job ID": 1, "Stage Infos": stages, "Properties": properties});
            [
                event("SparkListenerJobStart", job),
                event("OperationStarted", json!({"statementText": text})),
            ]
        };
        assert_eq!(holding(&clear).map(redact), holding(&masked), "{case}");
        assert_eq!(holding(&masked).map(redact), holding(&masked), "{case}");
    }
}

#[test]
fn a_setting_in_a_text_is_masked_though_its_sign_is_escaped() {
    let line = r#"{"Event":"Own","a":"plain","text":"[db.password\u003dhunter2]","z":"plain"}"#;
    let masked = redact(Event::from_json(line.to_owned()).unwrap());
    let masked: Value = serde_json::from_str(masked.json()).unwrap();
    assert_eq!(masked["text"], format!("[db.password={MASK}]"));
}

#[test]
fn every_configuration_map_is_masked_in_the_json_even_in_a_misfit() {
    let (sql_start, sql_conf) = (
        format!("{SQL}SQLExecutionStart"),
        format!("{SQL}EffectiveSQLConf"),
    );
    let required = json!({"Job ID": 1, "Stage Info": stage_info(1), "executionId": 1, "time": 1});
    for (name, map) in [
        (ENVIRONMENT, "JVM Information"),
        (ENVIRONMENT, "Spark Properties"),
        (ENVIRONMENT, "Hadoop Properties"),
        (ENVIRONMENT, "System Properties"),
        (ENVIRONMENT, "Metrics Properties"),
        ("SparkListenerJobStart", "Properties"),
        ("SparkListenerStageSubmitted", "Properties"),
        (&sql_start, "modifiedConfigs"),
        (&sql_conf, "effectiveSQLConf"),
    ] {
        for others in [&required, &json!({})] {
            let holding = |secret: Value| {
                let mut fields = others.clone();
                fields[map] = json!({"a.token": secret, "b": "é", "c.password": secret});
                event(name, fields)
            };
            for secret in [
                json!("hunter2"),
                json!(1234),
                json!({"nested": ["hunter2"]}),
            ] {
                assert_eq!(redact(holding(secret)), holding(MASK.into()), "{map}");
            }
        }
    }
}

#[test]
fn a_record_is_masked_like_its_json() {
    let event = redact(event(
        ENVIRONMENT,
        json!({"JVM Information": {"token": "hunter2"}}),
    ));
    let expected = pairs(&[("token", MASK)]);
    assert_eq!(record!(EnvironmentUpdate, event).jvm_information, expected);
}

#[test]
fn escapes_repeats_and_odd_shapes_hide_no_secret() {
    for fields in [
        r#""Properties":{"pass\u0077ord":"hunter2"}"#,
        r#""Properties":{"db":"\ud800t\u006fken=hunter2"}"#,
        r#""Propertie\u0073" : { "token" : "hunter2" }"#,
        r#""Properties":{"token":"hunter2","token":"x"}"#,
        r#""Properties":{"token":"hunter2"},"Properties":{}"#,
        r#""Properties":[["token","hunter2"]]"#,
        r#""Properties":{"rate":NaN,"token":"hunter2"}"#,
    ] {
        let line = format!(r#"{{"Event":"SparkListenerJobStart","Job ID":1,{fields}}}"#);
        let event = redact(decode(&line));
        assert!(
            event.json().contains(MASK) && !event.json().contains("hunter2"),
            "{fields}"
        );
        assert_eq!(redact(event.clone()), event);
    }
}

#[test]
fn the_applications_rule_adds_to_sparks() {
    let redactor = with_rule(r"(?i)(?<!un)private|\bpin\b");
    assert!(masks(&redactor, "a.PRIVATE.key", "x") && masks(&redactor, "note", "pin 1234"));
    assert!(masks(&redactor, "token", "x"));
    assert!(!masks(&redactor, "unprivate", "spinning"));
}

#[test]
fn the_applications_rule_covers_the_event_that_states_it() {
    let holding = |pin: &str, rule: &str| {
        let own = json!({"spark.redaction.regex": rule});
        event(
            ENVIRONMENT,
            json!({"Hadoop Properties": {"pin": pin}, "Spark Properties": own}),
        )
    };
    assert_eq!(redact(holding("1234", "pin")), holding(MASK, MASK));
}

#[test]
fn a_rule_that_the_log_has_masked_leaves_sparks() {
    let redactor = with_rule(MASK);
    assert!(masks(&redactor, "token", "x") && !masks(&redactor, "redacted", "x"));
}

#[test]
fn an_unreadable_rule_masks_every_value() {
    assert!(masks(&with_rule("(unclosed"), "spark.app.name", "etl"));
}

#[test]
fn a_value_that_the_rule_gives_up_on_is_masked() {
    let redactor = with_rule(r"(a|aa)+\1b");
    assert!(masks(&redactor, "key", &"a".repeat(60)) && !masks(&redactor, "key", "aaa"));
}

#[test]
fn a_rule_may_refer_to_a_group_from_inside_it() {
    let redactor = with_rule(r"(?:b(a|\1))+c");
    assert!(masks(&redactor, "key", "babac") && !masks(&redactor, "key", "baba"));
}

#[test]
fn plans_sql_text_and_stack_traces_are_left_whole() {
    let sql = "SELECT token FROM secrets";
    let mut failed_task = task_end();
    failed_task["Task End Reason"] = json!({"Reason": "ExceptionFailure", "Full Stack Trace": sql});
    let plan = json!({"nodeName": "Scan", "simpleString": sql, "metadata": {"token": sql}});
    let query = json!({
        "executionId": 1, "time": 1, "description": sql, "details": sql,
        "physicalPlanDescription": sql, "sparkPlanInfo": plan,
    });
    let described = json!({"spark.job.description": sql, "callSite.long": sql});
    for event in [
        event("SparkListenerTaskEnd", failed_task),
        event(&format!("{SQL}SQLExecutionStart"), query),
        event(
            "SparkListenerJobStart",
            json!({"Job ID": 1, "Properties": described}),
        ),
        event(
            ENVIRONMENT,
            json!({"Classpath Entries": {"/jars/token.jar": "System Classpath"}}),
        ),
    ] {
        assert_eq!(with_rule(".").redact(event.clone()), event);
    }
}
