//! Completes the names of paths and tables from the application's configuration.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Database, Occurrence, Prefixes, kafka_namespace, partitions};
use crate::dataset::{ANONYMOUS, Dataset, DatasetName};

const SESSION_CATALOG: &str = "spark_catalog";
const CATALOG_PREFIX: &str = "spark.sql.catalog.";
const JDBC_CATALOG: &str = "JDBCTableCatalog";
const DEFAULT_FILE_SYSTEM: &str = "fs.defaultFS";
const METASTORE: &str = "hive.metastore.uris";
const METASTORE_CLIENT: &str = "hive.metastore.client.factory.class";
const WAREHOUSE: &str = "spark.sql.warehouse.dir";
const WORKING_FOLDER: &str = "user.dir";
const USER: &str = "user.name";
const OWN_KEYS: &[&str] = &[
    DEFAULT_FILE_SYSTEM,
    METASTORE,
    METASTORE_CLIENT,
    WAREHOUSE,
    WORKING_FOLDER,
    USER,
];
/// In each of these lists the first that is set counts. The last is the listener's own setting.
const AWS_ACCOUNT: &[&str] = &[
    "hive.metastore.glue.catalogid",
    "spark.glue.accountId",
    "aws-account",
];
const AWS_REGION: &[&str] = &[
    "aws.region",
    "spark.executorEnv.AWS_REGION",
    "spark.executorEnv.AWS_DEFAULT_REGION",
    "spark.yarn.appMasterEnv.AWS_DEFAULT_REGION",
    "aws-region",
];
const CATALOG_KEYS: &[&str] = &[
    "catalog-impl",
    "client.region",
    "glue.account-id",
    "glue.id",
    "type",
    "uri",
    "url",
    "warehouse",
];
const MAX_SETTINGS: usize = 1000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalogs {
    settings: BTreeMap<String, String>,
    pub(crate) prefixes: Prefixes,
    pub(crate) application_id: String,
}

impl Catalogs {
    /// Keeps the settings that bear on names.
    pub(crate) fn configure(&mut self, settings: impl IntoIterator<Item = (String, String)>) {
        for (key, value) in settings {
            let key = key.strip_prefix("spark.hadoop.").unwrap_or(&key);
            let is_wanted = match key.strip_prefix(CATALOG_PREFIX) {
                Some(rest) => (rest.split_once('.')).is_none_or(|it| CATALOG_KEYS.contains(&it.1)),
                None => [OWN_KEYS, AWS_ACCOUNT, AWS_REGION]
                    .iter()
                    .any(|it| it.contains(&key)),
            };
            if is_wanted && !value.is_empty() && self.settings.len() < MAX_SETTINGS {
                self.settings.insert(key.to_owned(), value);
            }
        }
    }

    /// The dataset that a path is, or is a partition of.
    pub(crate) fn path(&self, path: &str) -> DatasetName {
        let mut name = self.qualified(path);
        name.name = partitions::dataset_root(&name.name).to_owned();
        self.renamed(name)
    }

    /// A table that is known by its path. In a Hadoop catalog's warehouse, that gives its name.
    pub(crate) fn table_at(&self, path: &str) -> Dataset {
        let location = self.qualified(path);
        let table = self.catalogs().find_map(|(catalog, _)| {
            let warehouse = self.qualified(self.of_catalog(catalog, "warehouse")?);
            let is_by_path = self.of_catalog(catalog, "type") == Some("hadoop");
            let below = location
                .name
                .strip_prefix(&warehouse.name)?
                .strip_prefix('/')?;
            (is_by_path && warehouse.contains(&location))
                .then(|| self.table_in(catalog, &below.replace('/', ".")))
        });
        Dataset {
            symlink: table,
            ..self.path(path).into()
        }
    }

    /// Takes `catalog.db.table` or `db.table`, with or without backquotes.
    pub(crate) fn table(&self, identifier: &str) -> DatasetName {
        let identifier = identifier.replace('`', "");
        match identifier.split_once('.') {
            Some((catalog, rest)) if rest.contains('.') || self.class_of(catalog).is_some() => {
                self.table_in(catalog, rest)
            }
            _ => self.table_in(SESSION_CATALOG, &identifier),
        }
    }

    /// For plans that tell a catalog only by its class, or by the end of that.
    pub(crate) fn table_by_class(
        &self,
        class: &str,
        identifier: &str,
        at: Occurrence<'_>,
    ) -> DatasetName {
        let identifier = identifier.replace('`', "");
        match self.only_catalog(class) {
            Some(only) => self.table_in(only, &identifier),
            None if class.ends_with(JDBC_CATALOG) => self.in_database(None, &identifier, at),
            None if class.ends_with("V2SessionCatalog") || class.ends_with("DeltaCatalog") => {
                self.table_in(SESSION_CATALOG, &identifier)
            }
            None => self.anonymous("catalog", &identifier, at),
        }
    }

    /// That of the one JDBC catalog, if there is just one.
    pub(crate) fn only_database(&self) -> Option<Database> {
        Database::of_url(self.of_catalog(self.only_catalog(JDBC_CATALOG)?, "url")?)
    }

    pub(crate) fn in_database(
        &self,
        database: Option<&Database>,
        table: &str,
        at: Occurrence<'_>,
    ) -> DatasetName {
        match database {
            Some(database) => self.renamed(database.table(table)),
            None => self.anonymous("jdbc", &Database::at(String::new()).table(table).name, at),
        }
    }

    pub(crate) fn topic(
        &self,
        servers: Option<&str>,
        topic: &str,
        at: Occurrence<'_>,
    ) -> DatasetName {
        match servers.and_then(kafka_namespace) {
            Some(namespace) => self.renamed(DatasetName::new(namespace, topic)),
            None => self.anonymous("kafka", topic, at),
        }
    }

    pub(crate) fn renamed(&self, name: DatasetName) -> DatasetName {
        self.prefixes.apply(&name).unwrap_or(name)
    }

    /// A dataset in a system that the log does not name. Unless the user names it, it gets a
    /// namespace of its own, since another of its name may be somewhere else.
    pub(crate) fn anonymous(&self, kind: &str, name: &str, at: Occurrence<'_>) -> DatasetName {
        self.prefixes
            .apply(&DatasetName::new(kind, name))
            .unwrap_or_else(|| {
                let seed = match at {
                    Occurrence::Stream(id, position) => format!("{id} {position}"),
                    Occurrence::Catalog(name) => format!("{} catalog {name}", self.application_id),
                    Occurrence::Read(id) => format!("{} #{id}", self.application_id),
                    Occurrence::Statement(id) => format!("{} {id}", self.application_id),
                };
                let hash = sha1_smol::Sha1::from(seed).digest().to_string();
                DatasetName::new(format!("{kind}{ANONYMOUS}{}", &hash[..12]), name)
            })
    }

    /// Qualifies a path as Hadoop does.
    fn qualified(&self, path: &str) -> DatasetName {
        let system = self.get(DEFAULT_FILE_SYSTEM).unwrap_or("file:");
        if let Some(mut name) = DatasetName::of_uri(path) {
            // `hdfs:///data` is on the default name node.
            if system.starts_with(&format!("{}://", name.namespace)) {
                name.namespace =
                    DatasetName::of_uri(system).map_or(name.namespace, |it| it.namespace);
            }
            return name;
        }
        let folder = match (path.starts_with('/'), system.starts_with("file:")) {
            (true, _) => String::new(),
            (false, true) => format!("{}/", self.get(WORKING_FOLDER).unwrap_or_default()),
            (false, false) => format!("/user/{}/", self.get(USER).unwrap_or_default()),
        };
        let path = path.trim_start_matches("./");
        let uri = format!("{}{folder}{path}", system.trim_end_matches('/'));
        DatasetName::of_uri(&uri).unwrap_or_else(|| DatasetName::new(system, path))
    }

    fn table_in(&self, catalog: &str, table: &str) -> DatasetName {
        let own = |key| self.of_catalog(catalog, key);
        if self
            .class_of(catalog)
            .is_some_and(|it| it.ends_with(JDBC_CATALOG))
        {
            let database = own("url").and_then(Database::of_url);
            return self.in_database(database.as_ref(), table, Occurrence::Catalog(catalog));
        }
        let shared = |key| self.get(key).filter(|_| catalog == SESSION_CATALOG);
        let kind = own("type")
            .or(own("catalog-impl"))
            .unwrap_or_default()
            .to_ascii_lowercase();
        let is_in_metastore = kind == "hive" || (kind.is_empty() && catalog == SESSION_CATALOG);
        let client = self.get(METASTORE_CLIENT).filter(|_| is_in_metastore);
        if (kind.contains("glue") || client.is_some_and(|it| it.contains("Glue")))
            && let Some(name) = self.in_glue(catalog, table)
        {
            return self.renamed(name);
        }
        let rest = own("uri").filter(|_| kind.contains("rest")).map(|uri| {
            // One server has a catalog for each warehouse.
            let warehouse = own("warehouse").filter(|it| !it.contains(":/"));
            let uri = DatasetName::of_uri(uri).map_or(uri.to_owned(), |it| it.to_uri());
            let parts = [Some(uri.trim_end_matches('/')), warehouse];
            parts.into_iter().flatten().collect::<Vec<_>>().join("/")
        });
        let metastore = self.get(METASTORE).filter(|_| is_in_metastore);
        let server = own("uri").or(metastore).and_then(|uris| {
            let server = DatasetName::of_uri(uris.split(',').next()?)?.namespace;
            Some(server.replace("thrift://", "hive://"))
        });
        let warehouse = || {
            let warehouse = self.qualified(own("warehouse").or(shared(WAREHOUSE))?);
            Some(self.renamed(warehouse).to_uri())
        };
        let namespace = rest.or(server).or_else(warehouse);
        self.renamed(DatasetName::new(
            namespace.unwrap_or_else(|| catalog.to_owned()),
            table,
        ))
    }

    fn in_glue(&self, catalog: &str, table: &str) -> Option<DatasetName> {
        let own = |key| self.of_catalog(catalog, key);
        let first = |keys: &[&str]| keys.iter().find_map(|key| self.get(key));
        let region = own("client.region").or(first(AWS_REGION))?;
        let account = own("glue.id")
            .or(own("glue.account-id"))
            .or(first(AWS_ACCOUNT))?;
        let name = format!("table/{}", table.replacen('.', "/", 1));
        Some(DatasetName::new(
            format!("arn:aws:glue:{region}:{account}"),
            name,
        ))
    }

    /// Each one's name and class.
    fn catalogs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().filter_map(|(key, class)| {
            let name = key
                .strip_prefix(CATALOG_PREFIX)
                .filter(|it| !it.contains('.'))?;
            Some((name, class.as_str()))
        })
    }

    fn only_catalog(&self, class: &str) -> Option<&str> {
        let mut catalogs = self.catalogs().filter(|it| it.1.ends_with(class));
        let (only, _) = catalogs.next()?;
        catalogs.next().is_none().then_some(only)
    }

    fn class_of(&self, catalog: &str) -> Option<&str> {
        self.get(&format!("{CATALOG_PREFIX}{catalog}"))
    }

    fn of_catalog(&self, catalog: &str, key: &str) -> Option<&str> {
        self.get(&format!("{CATALOG_PREFIX}{catalog}.{key}"))
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.settings.get(key).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn configured(settings: &[(&str, &str)]) -> Catalogs {
        let mut catalogs = Catalogs::default();
        catalogs.configure(
            settings
                .iter()
                .map(|&(key, value)| (key.into(), value.into())),
        );
        catalogs
    }

    #[test]
    fn a_path_with_no_scheme_is_on_the_default_file_system() {
        let cluster = configured(&[(DEFAULT_FILE_SYSTEM, "hdfs://node:8020/"), (USER, "etl")]);
        assert_eq!(
            cluster.path("out"),
            DatasetName::new("hdfs://node:8020", "/user/etl/out")
        );
        let laptop = configured(&[(DEFAULT_FILE_SYSTEM, "file:///"), (WORKING_FOLDER, "/job")]);
        assert_eq!(laptop.path("./out"), DatasetName::new("file", "/job/out"));
    }

    #[test]
    fn a_table_is_in_its_metastore_and_a_catalog_is_not_guessed() {
        let catalogs = configured(&[
            (
                "spark.hadoop.hive.metastore.uris",
                "thrift://a:9083,thrift://b:9083",
            ),
            ("spark.sql.catalog.one", "x.SparkCatalog"),
            ("spark.sql.catalog.two", "x.SparkCatalog"),
        ]);
        let table = catalogs.table("`spark_catalog`.`db`.`t`");
        assert_eq!(table, DatasetName::new("hive://a:9083", "db.t"));
        let in_statement =
            |id| catalogs.table_by_class("x.SparkCatalog", "db.t", Occurrence::Statement(id));
        assert!(in_statement(1).is_anonymous());
        assert_ne!(in_statement(1), in_statement(2));
    }

    #[test]
    fn glue_and_rest_catalogs_are_named_by_their_addresses() {
        let catalogs = configured(&[
            (METASTORE, "thrift://local:9083"),
            (
                METASTORE_CLIENT,
                "com.amazonaws.glue.catalog.metastore.AWSGlueDataCatalogHiveClientFactory",
            ),
            ("aws.region", "eu-west-1"),
            ("spark.glue.accountId", "111"),
            (
                "spark.sql.catalog.glue.catalog-impl",
                "org.apache.iceberg.aws.glue.GlueCatalog",
            ),
            ("spark.sql.catalog.glue.glue.id", "222"),
            ("spark.sql.catalog.rest.type", "rest"),
            (
                "spark.sql.catalog.rest.uri",
                "https://lake.example/api/catalog/",
            ),
            ("spark.sql.catalog.rest.warehouse", "prod"),
        ]);
        for (table, namespace, name) in [
            ("db.t", "arn:aws:glue:eu-west-1:111", "table/db/t"),
            ("glue.db.t", "arn:aws:glue:eu-west-1:222", "table/db/t"),
            ("rest.db.t", "https://lake.example/api/catalog/prod", "db.t"),
        ] {
            assert_eq!(catalogs.table(table), DatasetName::new(namespace, name));
        }
    }

    #[test]
    fn prefixes_rename_whole_folders_servers_and_what_has_no_name() {
        let mut catalogs = configured(&[(DEFAULT_FILE_SYSTEM, "dbfs:/")]);
        let prefixes = "dbfs:/mnt/raw=s3a://raw/, dbfs:/mnt/raw/hot=gs://hot/x, \
                        kafka=kafka://a:9092, jdbc=postgres://db:5432/shop.";
        catalogs.prefixes = Prefixes::parse(prefixes).unwrap();
        let at = Occurrence::Read(1);
        for (found, namespace, name) in [
            (catalogs.path("/mnt/raw/orders/dt=1"), "s3://raw", "orders"),
            (catalogs.path("/mnt/raw/hot/y"), "gs://hot", "x/y"),
            (catalogs.path("/mnt/raw.csv"), "dbfs", "/mnt/raw.csv"),
            (catalogs.topic(None, "web", at), "kafka://a:9092", "web"),
            (
                catalogs.topic(Some("b:1,c:1"), "web", at),
                "kafka://b:1",
                "web",
            ),
            (
                catalogs.in_database(None, "s.t", at),
                "postgres://db:5432",
                "shop.s.t",
            ),
        ] {
            assert_eq!(found, DatasetName::new(namespace, name));
        }
        assert!(Prefixes::parse("dbfs:/mnt").is_err());
    }
}
