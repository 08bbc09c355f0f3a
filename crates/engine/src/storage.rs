//! Where the data lives: opening the store, and keeping the data folder private.

use std::path::Path;

use attesta_store::{Store, StoreError};

use crate::{Result, Settings};

pub(crate) async fn open_store(settings: &Settings) -> Result<Store> {
    let home = &settings.home;
    let (opened, way_on) = match &settings.database_url {
        Some(url) => (
            Store::postgres(url, settings.database_connections).await,
            "check that Postgres is running, and that ATTESTA_DATABASE_URL is like \
             postgres://USER:PASSWORD@HOST/NAME, for a database that this user owns and \
             nothing else uses"
                .into(),
        ),
        None => (
            async {
                make_private_folder(home)?;
                Store::sqlite(home).await
            }
            .await,
            format!(
                "make {} writable, with room on its disk, or set ATTESTA_HOME to a folder that is",
                home.display()
            ),
        ),
    };
    opened.map_err(|error| match error {
        StoreError::Unavailable(cause) => {
            StoreError::Unavailable(format!("{cause}; {way_on}")).into()
        }
        other => other.into(),
    })
}

/// Whoever can read the data folder reads every client's documents.
pub(crate) fn make_private_folder(folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const SHARED: u32 = 0o1002;
        let mode = folder.metadata()?.permissions().mode();
        // Closing a folder such as /tmp would lock every other program out of its files.
        let is_others_too = mode & SHARED == SHARED
            && folder.read_dir()?.next().is_some()
            && !folder.join("attesta.db").exists();
        if is_others_too {
            return Err(std::io::Error::other("the data needs a folder that others do not share"));
        }
        if mode & 0o077 != 0 {
            std::fs::set_permissions(folder, std::fs::Permissions::from_mode(0o700))?;
        }
    }
    Ok(())
}
