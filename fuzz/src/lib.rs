//! What the fuzz targets check. The testbed compiles the same module, to run the seeds and the kept inputs as tests.

pub mod checks;
