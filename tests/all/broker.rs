//! A real Kafka broker, read back with Kafka's own client.

use std::collections::{BTreeMap, HashSet};
use std::env;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;

use crate::cli::scratch::{Run, Scratch};
use crate::live::eventually;
use crate::service::{Service, free_ports};
use crate::support;

pub(crate) const PASSWORD: &str = "s3cret/word";

pub(crate) struct Broker {
    pub(crate) scratch: Scratch,
    jars: PathBuf,
    pub(crate) plain: u16,
    pub(crate) secure: u16,
    pub(crate) service: Option<Service>,
}

impl Broker {
    pub(crate) fn new() -> Option<Self> {
        let Some(jars) = env::var_os("EMBERBUS_TEST_KAFKA") else {
            support::skip("EMBERBUS_TEST_KAFKA names no folder of Kafka's jars");
            return None;
        };
        let [plain, secure, controller] = free_ports();
        let mut broker = Self {
            scratch: Scratch::new(),
            jars: PathBuf::from(jars).join("*"),
            plain,
            secure,
            service: None,
        };
        let module = |name| format!("org.apache.kafka.common.security.{name}LoginModule required");
        let (scram, simple) = (module("scram.Scram"), module("plain.Plain"));
        let settings = format!(
            r#"process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@127.0.0.1:{controller}
            controller.listener.names=CONTROLLER
            listeners=PLAINTEXT://127.0.0.1:{plain},SASL_SSL://127.0.0.1:{secure},CONTROLLER://127.0.0.1:{controller}
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
            log.dirs=data
            num.partitions=3
            message.max.bytes=100000
            ssl.keystore.location=keys.p12
            ssl.keystore.password=password
            sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512
            listener.name.sasl_ssl.plain.sasl.jaas.config={simple} user_etl="{PASSWORD}";
            listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config={scram};
            listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config={scram};"#
        );
        broker.scratch.write("broker.properties", settings);
        let store = "-keystore keys.p12 -storepass password -alias broker";
        for task in [
            "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1",
            "-exportcert -rfc -file broker.pem",
        ] {
            broker.run(Command::new("keytool").args(format!("{task} {store}").split(' ')));
        }
        let mut format = broker.java("kafka.tools.StorageTool");
        format.args("format -c broker.properties -t AAAAAAAAAAAAAAAAAAAAAg".split(' '));
        for bits in [256, 512] {
            let user = format!("SCRAM-SHA-{bits}=[name=etl,password={PASSWORD}]");
            format.args(["--add-scram", &user]);
        }
        broker.run(&mut format);
        broker.start();
        Some(broker)
    }

    pub(crate) fn start(&mut self) {
        let mut command = self.java("kafka.Kafka");
        command.arg("broker.properties");
        let mut service = Service::start(command, &self.scratch.path("")).unwrap();
        eventually("Kafka listens", || {
            service.assert_running();
            TcpStream::connect(("127.0.0.1", self.plain)).is_ok()
        });
        self.service = Some(service);
    }

    fn java(&self, main: &str) -> Command {
        let mut java = Command::new("java");
        java.args([
            "-XX:TieredStopAtLevel=1",
            "-Xmx512m",
            "-Dfile.encoding=UTF-8",
            "-cp",
        ]);
        java.arg(&self.jars).arg(main);
        java
    }

    fn run(&self, command: &mut Command) -> String {
        let output = command.current_dir(self.scratch.path("")).output();
        Run::from(output.unwrap()).exits(0).stdout
    }

    /// The values by topic and key, each the first time that it came.
    pub(crate) fn messages(&self) -> BTreeMap<(String, String), Vec<String>> {
        let reader = support::root().join("tests/services/kafka/Read.java");
        let mut read = self.java(reader.to_str().unwrap());
        let printed = self.run(read.arg(format!("127.0.0.1:{}", self.plain)));
        let (mut messages, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
        for line in printed.lines().filter(|&it| seen.insert(it)) {
            let fields: Vec<_> = line.splitn(3, '\t').map(str::to_owned).collect();
            let [topic, key, value] = fields.try_into().unwrap();
            messages.entry((topic, key)).or_default().push(value);
        }
        messages
    }
}
