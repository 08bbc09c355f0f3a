//! Importing catalogs, finding one again by its version or hash, and choosing one unasked.

use std::sync::{Arc, LazyLock};

use attesta_catalog::{Aliases, Catalog, Listing};
use attesta_domain::{Hash, catalog::CatalogRef, natural_order};
use attesta_store::StoreError;
use quick_cache::sync::Cache;

use crate::{Engine, Error, Result, engine::blocking};

static SAMPLE: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::sample()));
static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::built_in()));
static SHIPPED: [(&str, &LazyLock<Arc<Catalog>>); 2] =
    [("sample", &SAMPLE), (CatalogRef::BUILT_IN, &BUILT_IN)];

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
    /// Reads an SCF workbook, an OSCAL catalog or a checklist, and stores nothing yet.
    pub async fn read_catalog(&self, file_name: String, bytes: Vec<u8>) -> Result<Arc<Catalog>> {
        let catalog = blocking(move || Catalog::read(&file_name, &bytes)).await;
        Ok(Arc::new(catalog.map_err(|error| Error::refused("NOT_A_CATALOG", error))?))
    }

    pub async fn save_catalog(&self, catalog: &Arc<Catalog>) -> Result<()> {
        let reference = catalog.reference();
        self.store.save_catalog(&reference, catalog.to_bytes()).await?;
        self.catalogs.0.insert(reference.hash, catalog.clone());
        Ok(())
    }

    /// The newest first: the latest import, but among the SCF's workbooks the highest version.
    pub async fn imported_catalogs(&self) -> Result<Vec<CatalogRef>> {
        let mut catalogs = self.store.catalogs().await?;
        catalogs.retain(|catalog| SHIPPED.iter().all(|(version, _)| catalog.version != *version));
        let mut workbooks: Vec<_> = catalogs.iter().filter(|it| it.is_scf()).cloned().collect();
        workbooks.sort_by(|left, right| natural_order(&right.version, &left.version));
        let places = catalogs.iter_mut().filter(|it| it.is_scf());
        places.zip(workbooks).for_each(|(place, workbook)| *place = workbook);
        Ok(catalogs)
    }

    /// The imported catalogs, then the built-in one and the sample.
    pub async fn offered_catalogs(&self) -> Result<Vec<CatalogRef>> {
        let shipped = blocking(|| [BUILT_IN.reference(), SAMPLE.reference()]).await;
        Ok(self.imported_catalogs().await?.into_iter().chain(shipped).collect())
    }

    /// By version or hash.
    pub async fn find_catalog(&self, name: &str) -> Result<Arc<Catalog>> {
        let name = name.trim();
        if let Some((_, shipped)) = SHIPPED.iter().find(|it| it.0.eq_ignore_ascii_case(name)) {
            return Ok(Arc::clone(shipped));
        }
        let is_named = |catalog: &CatalogRef| {
            catalog.version.eq_ignore_ascii_case(name)
                || name.len() >= 8 && catalog.hash.to_string().starts_with(name)
        };
        let imported = self.imported_catalogs().await?;
        if let Some(listed) = imported.iter().find(|it| is_named(it)) {
            return self.listed_catalog(listed).await;
        }
        let shipped = SHIPPED.iter().find(|(_, it)| is_named(&it.reference()));
        shipped.map(|(_, it)| Arc::clone(it)).ok_or_else(|| {
            let known: String = imported.iter().map(|it| format!("{}, ", it.version)).collect();
            let message = format!(
                "no such catalog has been imported; choose from {known}built-in, sample, \
                 or run `attesta catalog import FILE`"
            );
            Error::refused("UNKNOWN_CATALOG", message)
        })
    }

    /// For somebody who names neither a catalog nor anything in one.
    pub async fn newest_catalog(&self) -> Result<Arc<Catalog>> {
        match self.imported_catalogs().await?.first() {
            Some(newest) => self.listed_catalog(newest).await,
            None => Ok(BUILT_IN.clone()),
        }
    }

    /// The first catalog that `fits`. The SCF and what is shipped go before other imports, so that
    /// importing a checklist changes what no earlier name meant.
    pub async fn first_catalog(
        &self,
        mut fits: impl FnMut(&Catalog) -> bool,
    ) -> Result<Option<Arc<Catalog>>> {
        let (workbooks, others): (Vec<_>, Vec<_>) =
            self.imported_catalogs().await?.into_iter().partition(CatalogRef::is_scf);
        for (imports, shipped) in [(workbooks, &SHIPPED[..]), (others, &[])] {
            for listed in &imports {
                let catalog = self.listed_catalog(listed).await?;
                if fits(&catalog) {
                    return Ok(Some(catalog));
                }
            }
            if let Some((_, catalog)) = shipped.iter().find(|(_, it)| fits(it)) {
                return Ok(Some(Arc::clone(catalog)));
            }
        }
        Ok(None)
    }

    /// For an assessment that names no catalog. One that follows an `earlier` stays with its kind
    /// of catalog, as only then do the decisions carry over. If no catalog has all the frameworks,
    /// it is the one that can best say what is missing.
    pub async fn catalog_for(
        &self,
        frameworks: &[String],
        earlier: Option<&CatalogRef>,
    ) -> Result<Arc<Catalog>> {
        let aliases = self.aliases()?;
        let found = |it: &Catalog| {
            frameworks.iter().filter(|name| it.has_framework(name, &aliases)).count()
        };
        if let Some(earlier) = earlier.filter(|it| !it.is_scf()) {
            let same = self.find_catalog(&earlier.version).await?;
            if found(&same) == frameworks.len() {
                return Ok(same);
            }
        }
        let mut most = 0;
        let has_all = |it: &Catalog| {
            let found = found(it);
            most = most.max(found);
            found == frameworks.len()
        };
        if let Some(catalog) = self.first_catalog(has_all).await? {
            return Ok(catalog);
        }
        let nearest = |it: &Catalog| found(it) == most && (most > 0 || !it.reference().sample);
        Ok(self.first_catalog(nearest).await?.unwrap_or_else(|| BUILT_IN.clone()))
    }

    /// What can be named with no catalog, of those that have all of `words`: the frameworks of the
    /// newest SCF workbook, the built-in ones, and those of other imports.
    pub async fn offered_frameworks(&self, words: &str) -> Result<Vec<Listing>> {
        let (workbooks, others): (Vec<_>, Vec<_>) =
            self.imported_catalogs().await?.into_iter().partition(CatalogRef::is_scf);
        let (aliases, mut listed) = (self.aliases()?, Vec::new());
        if let Some(newest) = workbooks.first() {
            listed = self.listed_catalog(newest).await?.frameworks(words, &aliases);
        }
        let mut catalogs = vec![BUILT_IN.clone()];
        for import in &others {
            catalogs.push(self.listed_catalog(import).await?);
        }
        for listing in catalogs.iter().flat_map(|it| it.frameworks(words, &aliases)) {
            if listed.iter().all(|earlier| earlier.id != listing.id) {
                listed.push(listing);
            }
        }
        if workbooks.is_empty() {
            listed.extend(SAMPLE.frameworks(words, &aliases));
        }
        Ok(listed)
    }

    async fn listed_catalog(&self, listed: &CatalogRef) -> Result<Arc<Catalog>> {
        match self.catalog(listed.hash).await? {
            catalog if catalog.reference().version == listed.version => Ok(catalog),
            _ => Err(changed(listed.hash).into()),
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

    /// A later release may ship other catalogs, so an assessment's own is stored like any import.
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
