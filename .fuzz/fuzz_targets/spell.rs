//! Any spell, printed or in the rule format, gives a refusal, or rules that hold up in play and come
//! back the same from their copy. No die of a printed one is passed over in silence.
//!
//! ```sh
//! mkdir -p .fuzz/corpus/spell && cp src/rules/homebrew/printed/samples/* .fuzz/corpus/spell
//! awk -v RS= '{ f = ".fuzz/corpus/spell/" NR; print > f; close(f) }' src/rules/book/spells.txt
//! cargo fuzz run --fuzz-dir .fuzz --sanitizer none --debug-assertions spell -- -max_total_time=600
//! ```

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = hitdice::check_spell_file(bytes);
});
