//! A database, from its JDBC URL. Users, passwords and other options are left out.

use crate::dataset::DatasetName;

/// A driver, its scheme in OpenLineage, its default port, and the parts of a table's whole name.
const DRIVERS: &[(&str, &str, u16, usize)] = &[
    ("postgresql", "postgres", 5432, 3),
    ("mysql", "mysql", 3306, 2),
    ("mariadb", "mysql", 3306, 2),
    ("sqlserver", "mssql", 1433, 3),
    ("oracle", "oracle", 1521, 3),
    ("db2", "db2", 50000, 3),
    ("redshift", "redshift", 5439, 3),
    ("teradata", "teradata", 1025, 2),
    ("trino", "trino", 443, 3),
    ("hive2", "hive", 10000, 2),
    ("clickhouse", "clickhouse", 8123, 2),
];
const DATABASE_KEYS: &[&str] = &["databaseName", "database", "db", "service_name", "sid"];

#[derive(Debug)]
pub(crate) struct Database {
    namespace: String,
    /// The database, and its default schema if the URL has one.
    qualifiers: Vec<String>,
    parts: usize,
}

impl Database {
    /// None for what is no JDBC URL, such as a masked one.
    pub(crate) fn of_url(url: &str) -> Option<Self> {
        let url = url.strip_prefix("jdbc:")?;
        let (driver, rest) = url.trim_start_matches("jtds:").split_once(':')?;
        let driver = driver.to_ascii_lowercase();
        let known = DRIVERS.iter().find(|it| it.0 == driver);
        let (mut scheme, parts) = known.map_or((&*driver, 3), |it| (it.1, it.3));
        let option = |keys: &[&str]| {
            let options = rest.split([';', '?', '&', ',', '(', ')', '/', ':']);
            let mut options = options.filter_map(|it| it.split_once('='));
            let found =
                options.find(|it| keys.iter().any(|key| key.eq_ignore_ascii_case(it.0.trim())));
            found.map(|it| it.1.trim())
        };

        let Some(address) = address(&driver, rest) else {
            // An embedded database, such as `h2:mem:crm`.
            let place = rest.split([';', '?']).next().unwrap_or_default();
            return Some(Self::at(format!("{driver}:{place}")));
        };
        let (server, path) = address.split_once('/').unwrap_or((address, ""));
        let (server, instance) = server.split_once('\\').unwrap_or((server, ""));
        // The first of several servers. An IPv6 address has colons of its own.
        let server = server.split(',').next().unwrap_or_default();
        let (host, rest) = server.split_at(server.rfind(']').map_or(0, |at| at + 1));
        let mut fields = rest.split(':');
        let host = format!("{host}{}", fields.next().unwrap_or_default());
        let host = option(&["host", "serverName"])
            .filter(|_| host.is_empty())
            .unwrap_or(&host);
        let mut host = Some(host.to_ascii_lowercase()).filter(|it| !it.is_empty())?;
        let (instance, late_port) =
            (instance.split_once(':')).map_or((instance, None), |it| (it.0, Some(it.1)));
        let port = fields
            .next()
            .or(late_port)
            .or(option(&["port", "portNumber", "dbs_port"]));
        let port = port.map(str::to_owned).or(known.map(|it| it.2.to_string()));

        if scheme == "mssql" && host.ends_with(".azuresynapse.net") {
            scheme = "sqlserver";
        } else if let Some(account) = host.strip_suffix(".snowflakecomputing.com") {
            host = account.to_owned();
        } else if let Some(cluster) = host.strip_suffix(".redshift.amazonaws.com")
            && let [name, _, region] = cluster.split('.').collect::<Vec<_>>()[..]
        {
            host = format!("{name}.{region}");
        }
        let mut namespace = format!("{scheme}://{host}");
        namespace.extend(port.map(|it| format!(":{it}")));
        let instance = option(&["instanceName"]).unwrap_or(instance);
        if !instance.is_empty() {
            namespace += &format!("/{instance}");
        }
        // Oracle's older form is `host:port:sid`, and Trino's path is `catalog/schema`.
        let path = path.split(':').next().filter(|it| !it.contains('='));
        let mut path = path
            .unwrap_or_default()
            .split('/')
            .filter(|it| !it.is_empty());
        let database = path.next().or(fields.next()).or(option(DATABASE_KEYS));
        let schema = path.next().or(option(&["currentSchema", "schema"]));
        let qualifiers = database.into_iter().chain(database.and(schema));
        Some(Self {
            namespace,
            qualifiers: qualifiers.map(str::to_owned).collect(),
            parts,
        })
    }

    /// One of which only the namespace is known.
    pub(crate) fn at(namespace: String) -> Self {
        Self {
            namespace,
            qualifiers: Vec::new(),
            parts: 0,
        }
    }

    /// `table` is as SQL has it, with whatever qualifiers and quotes.
    pub(crate) fn table(&self, table: &str) -> DatasetName {
        let table = table.replace(['"', '`', '[', ']'], "");
        let missing = self.parts.saturating_sub(table.split('.').count());
        let qualifiers = self.qualifiers.iter().take(missing).map(String::as_str);
        let name = qualifiers.chain([&*table]).collect::<Vec<_>>().join(".");
        DatasetName::new(&self.namespace, name)
    }
}

/// From the host up to the options. It is empty where the options name the host.
fn address<'a>(driver: &str, rest: &'a str) -> Option<&'a str> {
    let start = match rest.rsplit_once('@') {
        Some((_, address)) if driver == "oracle" => {
            address.split_once("//").map_or(address, |it| it.1)
        }
        _ => rest.split_once("//")?.1,
    };
    let address = start.split([';', '?']).next()?;
    let address = address.rsplit_once('@').map_or(address, |it| it.1);
    Some(if address.contains('(') { "" } else { address })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_named_as_the_specification_has_it() {
        let tns = "oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=db)(PORT=1522))(CONNECT_DATA=(SID=x)))";
        for (url, table, expected) in [
            (
                "postgresql://DB/shop?user=a@b",
                "\"s\".t",
                "postgres://db:5432 shop.s.t",
            ),
            (
                "postgresql://db:6432/shop",
                "shop.t",
                "postgres://db:6432 shop.shop.t",
            ),
            (
                "postgresql://[::1]/shop?currentSchema=s",
                "t",
                "postgres://[::1]:5432 shop.s.t",
            ),
            ("mysql://me:pw@a,b:3307/shop", "t", "mysql://a:3306 shop.t"),
            (
                "mysql:loadbalance://db/shop",
                "other.t",
                "mysql://db:3306 other.t",
            ),
            (
                "sqlserver://db;databaseName=shop;user=a",
                "[dbo].[t]",
                "mssql://db:1433 shop.dbo.t",
            ),
            (
                "sqlserver://db\\eu:1500;database=shop",
                "x.dbo.t",
                "mssql://db:1500/eu x.dbo.t",
            ),
            (
                "oracle:thin:me/pw@//db/shop",
                "s.t",
                "oracle://db:1521 shop.s.t",
            ),
            (
                "oracle:thin:@db:1522:orcl",
                "s.t",
                "oracle://db:1522 orcl.s.t",
            ),
            (tns, "s.t", "oracle://db:1522 x.s.t"),
            (
                "db2://db:50001/shop:user=a;",
                "s.t",
                "db2://db:50001 shop.s.t",
            ),
            (
                "teradata://db/DATABASE=shop,USER=a",
                "t",
                "teradata://db:1025 shop.t",
            ),
            (
                "snowflake://o-a.snowflakecomputing.com/?db=d&schema=s",
                "t",
                "snowflake://o-a d.s.t",
            ),
            ("h2:mem:crm;PASSWORD=x", "t", "h2:mem:crm t"),
        ] {
            let name = Database::of_url(&format!("jdbc:{url}"))
                .unwrap()
                .table(table);
            assert_eq!(format!("{} {}", name.namespace, name.name), expected);
        }
        assert!(Database::of_url("*********(redacted)").is_none());
    }
}
