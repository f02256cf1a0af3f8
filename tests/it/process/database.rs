//! Databases to run the bot on, and ways to get in its way.

use std::net::{TcpListener, TcpStream};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, chown};
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use crate::fake::{Launch, eventually};

/// The user and group `nobody`.
#[cfg(unix)]
pub const NOBODY: u32 = 65534;

#[cfg(unix)]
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
    pub name: String,
    pub admin: Sql,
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

/// Neither PostgreSQL nor PgBouncer runs as root.
fn server_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    #[cfg(unix)]
    if is_root() {
        chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    folder
}

fn server_command(program: &str, folder: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder.path());
    #[cfg(unix)]
    if is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// Below the ports that the system hands out, so that it stays free while its server is stopped.
fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| rand::random_range(20_000..30_000)).take(100);
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// PgBouncer with its default settings.
pub struct PgBouncer {
    pub url: String,
    process: Child,
    _folder: TempDir,
}

impl PgBouncer {
    pub fn before(database: &Postgres, pool_mode: &str) -> Self {
        let folder = server_folder();
        let port = free_port();
        let mut url = reqwest::Url::parse(&database.url).unwrap();
        let password = url.password().map(|word| format!("password={word}")).unwrap_or_default();
        let settings = format!(
            "[databases]\n* = host={} port={} user={} {password}\n[pgbouncer]\nauth_type = any\n\
             pool_mode = {pool_mode}\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n",
            url.host_str().unwrap(),
            url.port().unwrap_or(5432),
            url.username(),
        );
        std::fs::write(folder.path().join("settings"), settings).unwrap();
        let process =
            server_command("pgbouncer", &folder).args(["-q", "settings"]).spawn().unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(port)).unwrap();
        let bouncer = Self { url: url.into(), process, _folder: folder };
        eventually("PgBouncer listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        bouncer
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A PostgreSQL server that one test may stop. `initdb` and `pg_ctl` must be on the `PATH`.
pub struct Cluster {
    folder: TempDir,
    port: u16,
}

impl Cluster {
    pub fn create() -> Self {
        let cluster = Self { folder: server_folder(), port: free_port() };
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
        let mut command = server_command(program, &self.folder);
        command.args(["-D", "data"]).args(arguments);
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
