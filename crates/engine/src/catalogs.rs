//! Importing catalogs, and finding one again by its version or hash.

use std::sync::{Arc, LazyLock};

use attesta_catalog::{Aliases, Catalog};
use attesta_domain::{Hash, catalog::CatalogRef, natural_order};
use attesta_store::StoreError;
use quick_cache::sync::Cache;

use crate::{Engine, Error, Result, engine::blocking};

static SAMPLE: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::sample()));

pub(crate) struct Catalogs(Cache<Hash, Arc<Catalog>>);

impl Catalogs {
    pub fn forget(&self) {
        self.0.clear();
    }
}

impl Default for Catalogs {
    fn default() -> Self {
        Self(Cache::new(8))
    }
}

impl Engine {
    /// Reads a workbook, and stores nothing yet.
    pub async fn read_workbook(&self, workbook: Vec<u8>) -> Result<Arc<Catalog>> {
        let catalog = blocking(move || Catalog::import(&workbook)).await;
        Ok(Arc::new(catalog.map_err(|error| Error::refused("NOT_A_CATALOG", error))?))
    }

    pub async fn save_catalog(&self, catalog: &Arc<Catalog>) -> Result<()> {
        let reference = catalog.reference();
        self.store.save_catalog(&reference, catalog.to_bytes()).await?;
        self.catalogs.0.insert(reference.hash, catalog.clone());
        Ok(())
    }

    /// The imported catalogs, the newest version first.
    pub async fn imported_catalogs(&self) -> Result<Vec<CatalogRef>> {
        let mut catalogs = self.store.catalogs().await?;
        catalogs.retain(|catalog| catalog.version != "sample");
        catalogs.sort_by(|left, right| natural_order(&right.version, &left.version));
        Ok(catalogs)
    }

    /// By version or hash. With no name it is the newest import, or else the sample.
    pub async fn find_catalog(&self, name: Option<&str>) -> Result<Arc<Catalog>> {
        let name = name.map(str::trim);
        if name.is_some_and(|name| name.eq_ignore_ascii_case("sample")) {
            return Ok(SAMPLE.clone());
        }
        let imported = self.imported_catalogs().await?;
        let is_named = |catalog: &&CatalogRef| {
            name.is_none_or(|name| {
                catalog.version == name
                    || name.len() >= 8 && catalog.hash.to_string().starts_with(name)
            })
        };
        match imported.iter().find(is_named) {
            Some(listed) => match self.catalog(listed.hash).await? {
                catalog if catalog.reference().version == listed.version => Ok(catalog),
                _ => Err(changed(listed.hash).into()),
            },
            None if name.is_none() => Ok(SAMPLE.clone()),
            None => {
                let known: String = imported.iter().map(|it| format!("{}, ", it.version)).collect();
                let message = format!(
                    "no such catalog has been imported; choose from {known}sample, \
                     or run `attesta catalog import FILE`"
                );
                Err(Error::refused("UNKNOWN_CATALOG", message))
            }
        }
    }

    /// The catalog to which an assessment is pinned.
    pub async fn catalog(&self, hash: Hash) -> Result<Arc<Catalog>> {
        let load = async {
            let missing = || StoreError::Corrupt(format!("catalog {} is missing", hash.short()));
            let bytes = self.store.catalog(hash).await?.ok_or_else(missing)?;
            match Catalog::from_bytes(&bytes) {
                Ok(catalog) if catalog.reference().hash == hash => Ok(Arc::new(catalog)),
                Ok(_) => Err(changed(hash).into()),
                Err(error) => Err(StoreError::Corrupt(error.to_string()).into()),
            }
        };
        self.catalogs.0.get_or_insert_async(&hash, load).await
    }

    /// A later release may ship another sample, so an assessment's own is stored like any catalog.
    pub(crate) async fn pin(&self, catalog: &Arc<Catalog>) -> Result<CatalogRef> {
        let reference = catalog.reference();
        if self.catalogs.0.get(&reference.hash).is_none() {
            self.save_catalog(catalog).await?;
        }
        Ok(reference)
    }

    pub fn aliases(&self) -> Result<Aliases> {
        match self.config_file("frameworks.yml")? {
            None => Ok(Aliases::builtin()),
            Some(yaml) => Aliases::parse(&yaml)
                .map_err(|error| Error::Setup(format!("frameworks.yml: {error}"))),
        }
    }
}

fn changed(hash: Hash) -> StoreError {
    StoreError::Corrupt(format!("catalog {} was changed; import its workbook again", hash.short()))
}
