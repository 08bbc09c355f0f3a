//! Sign-in links and sessions of the pages.
