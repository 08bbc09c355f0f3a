//! Attesta's command path, feed consumers, workers and bus.
