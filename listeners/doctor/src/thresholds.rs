//! The settings.

use emberbus_sdk::{Result, Settings};
use serde::{Deserialize, Serialize};

/// Names each threshold once, with its key, the parser of its unit and its default.
macro_rules! thresholds {
    ($($field:ident: $key:literal, $parse:ident, $default:literal;)*) => {
        /// Times are in milliseconds, sizes in bytes, and shares from 0 to 1.
        #[derive(Debug, Default, Serialize, Deserialize)]
        pub(crate) struct Thresholds {
            $(pub(crate) $field: f64,)*
        }

        impl Thresholds {
            pub(crate) fn new(settings: &Settings) -> Result<Self> {
                Ok(Self {
                    $($field: read(settings, $key, $parse, $default)?,)*
                })
            }
        }
    };
}

thresholds! {
    min_time: "min-time", time, "5s";
    min_share: "min-share", share, "1%";
    warning_time: "warning-time", time, "1m";
    warning_share: "warning-share", share, "10%";
    idle_time: "idle-time", time, "2m";
    idle_share: "idle-share", share, "40%";
    skew_ratio: "skew-ratio", number, "3";
    slow_host_ratio: "slow-host-ratio", number, "2";
    spill_size: "spill-size", size, "256MiB";
    spill_speed: "spill-speed", size, "100MiB";
    gc_share: "gc-share", share, "20%";
    tiny_task_time: "tiny-task-time", time, "100ms";
    tiny_task_count: "tiny-task-count", number, "1000";
    partition_size: "partition-size", size, "512MiB";
    small_file_size: "small-file-size", size, "4MiB";
    small_file_count: "small-file-count", number, "1000";
    file_time: "file-time", time, "20ms";
    broadcast_size: "broadcast-size", size, "256MiB";
    join_ratio: "join-ratio", number, "10";
    join_rows: "join-rows", number, "1000000000";
    wait_time: "wait-time", time, "1m";
    hang_time: "hang-time", time, "5m";
    trend_time: "trend-time", time, "2m";
    late_share: "late-share", share, "1%";
}

fn read(
    settings: &Settings,
    key: &str,
    parse: fn(&str) -> Option<f64>,
    default: &str,
) -> Result<f64> {
    let text = settings.get(key).unwrap_or(default);
    let refusal = || format!("the setting `{key}` cannot be {text:?}; write it like {default}");
    Ok(parse(text).ok_or_else(refusal)?)
}

fn number(text: &str) -> Option<f64> {
    let number = text.parse().ok();
    number.filter(|it: &f64| it.is_finite() && *it >= 0.0)
}

fn share(text: &str) -> Option<f64> {
    Some(number(text.strip_suffix('%')?)? / 100.0).filter(|it| *it <= 1.0)
}

fn time(text: &str) -> Option<f64> {
    Some(humantime::parse_duration(text).ok()?.as_secs_f64() * 1000.0)
}

pub(crate) fn size(text: &str) -> Option<f64> {
    let as_in_spark = parse_size::Config::new().with_binary();
    Some(as_in_spark.parse_size(text).ok()? as f64)
}
