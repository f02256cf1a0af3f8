//! Databases to run the bot on, and ways to get in its way.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use crate::fake::Launch;

/// The user and group `nobody`.
pub const NOBODY: u32 = 65534;

pub fn is_root() -> bool {
    tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0
}

pub fn sqlite_file(launch: &Launch) -> PathBuf {
    launch.folder().join("hitdice.db")
}

/// A connection of the test's own.
pub struct Sql {
    connection: AnyConnection,
    runtime: Runtime,
}

impl Sql {
    pub fn connect(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        Self { connection: runtime.block_on(AnyConnection::connect(url)).unwrap(), runtime }
    }

    pub fn sqlite(launch: &Launch) -> Self {
        Self::connect(&format!("sqlite://{}", sqlite_file(launch).display()))
    }

    pub fn run(&mut self, statement: &str) {
        let query = sqlx::raw_sql(AssertSqlSafe(statement.to_owned()));
        self.runtime.block_on(query.execute(&mut self.connection)).unwrap();
    }

    pub fn close(self) {
        self.runtime.block_on(self.connection.close()).unwrap();
    }
}

/// A new database on the server that `HITDICE_TEST_POSTGRES` names, dropped with this value.
pub struct Postgres {
    pub url: String,
    name: String,
    admin: Sql,
}

impl Postgres {
    pub fn create() -> Self {
        let server = std::env::var("HITDICE_TEST_POSTGRES").expect("HITDICE_TEST_POSTGRES is set");
        let name = format!("hitdice_{:016x}", rand::random::<u64>());
        let mut admin = Sql::connect(&server);
        admin.run(&format!("CREATE DATABASE {name}"));
        let mut url = reqwest::Url::parse(&server).unwrap();
        url.set_path(&name);
        Self { url: url.into(), name, admin }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.admin.run(&format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}

/// A PostgreSQL server that one test may stop. `initdb` and `pg_ctl` must be on the `PATH`.
pub struct Cluster {
    folder: TempDir,
    port: u16,
}

impl Cluster {
    pub fn create() -> Self {
        let folder = TempDir::new().unwrap();
        if is_root() {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        // Below the ports that the system hands out, so that it stays free while we are stopped.
        let ports = std::iter::repeat_with(|| rand::random_range(20_000..30_000)).take(100);
        let port =
            ports.into_iter().find(|&p| std::net::TcpListener::bind(("127.0.0.1", p)).is_ok());
        let cluster = Self { folder, port: port.unwrap() };
        assert!(
            cluster.run(
                "initdb",
                &["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
            )
        );
        cluster.start();
        cluster
    }

    pub fn url(&self) -> String {
        format!("postgres://postgres@127.0.0.1:{}/postgres", self.port)
    }

    pub fn start(&self) {
        let options = format!("-h 127.0.0.1 -p {} -k ''", self.port);
        assert!(self.run("pg_ctl", &["start", "-w", "-l", "log", "-o", &options]));
    }

    /// `mode` is `fast`, or `immediate` for a crash.
    pub fn stop(&self, mode: &str) -> bool {
        self.run("pg_ctl", &["stop", "-w", "-m", mode])
    }

    fn run(&self, program: &str, arguments: &[&str]) -> bool {
        let mut command = Command::new(program);
        command.args(["-D", "data"]).args(arguments).current_dir(self.folder.path());
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}"));
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.stop("immediate");
    }
}
