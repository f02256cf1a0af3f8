//! Any stat block, or any monster's JSON, gives a refusal, or a sheet within the limits
//! whose every formula rolls. The corpus has one sample of each format.
//!
//! ```sh
//! mkdir -p .fuzz/corpus/statblock && cp src/rules/monsters/tests/*.{txt,json} .fuzz/corpus/statblock
//! cargo fuzz run --fuzz-dir .fuzz --sanitizer none --debug-assertions statblock -- -max_total_time=600
//! ```

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = hitdice::check_stat_block(bytes);
});
