//! Any text gives an error on one of its lines, or rules that print as what they are, and that the
//! resolver can play, store and play again.
//!
//! ```sh
//! mkdir -p .fuzz/corpus/rules && awk -v RS= '{ f = ".fuzz/corpus/rules/" NR; print > f; close(f) }' src/rules/book/*.txt
//! cargo fuzz run --fuzz-dir .fuzz --sanitizer none --debug-assertions rules -- -max_total_time=600
//! ```

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = hitdice::check_rule_text(text);
});
