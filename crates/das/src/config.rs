use crate::{Error, ErrorKind};

/// The settings of a `das.toml`, for [`Checker::config`](crate::Checker::config) and
/// [`Writer::config`](crate::Writer::config). The default is that of an empty file.
///
/// ```
/// use das::{Checker, Config};
///
/// let config = Config::from_toml("allow = ['check-mark']")?;
/// let records = Checker::new().config(&config).check_str("1. e4+ *");
/// assert!(records[0].diagnostics().is_empty());
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Config(pub(crate) das_engine::Config);

impl Config {
    /// Reads the text of a `das.toml`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Config`], with the line and the column of the fault.
    pub fn from_toml(text: &str) -> Result<Config, Error> {
        das_engine::Config::parse(text).map(Config).map_err(|fault| {
            Error::new(ErrorKind::Config, format!("{}{fault}", das_engine::Config::NAME))
        })
    }

    /// The nearest `das.toml` in or above a folder, or above a file, as the commands find it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Config`] if there is one that cannot be read.
    #[cfg(feature = "files")]
    pub fn for_path(path: impl AsRef<std::path::Path>) -> Result<Config, Error> {
        let found = das_pipeline::ConfigFinder::default().find(path.as_ref());
        let config = found.map_err(|message| Error::new(ErrorKind::Config, message))?;
        Ok(Config(std::sync::Arc::unwrap_or_clone(config)))
    }
}
