//! `carom sim --wav`.

use super::{carom, printed};

const SIM: [&str; 4] = ["sim", "classic", "--autopilot", "--ticks=120"];

#[test]
fn the_file_holds_the_games_sound_and_is_the_same_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.wav", "b.wav"].map(|name| {
        let path = folder.path().join(name);
        assert_eq!(
            printed(&[&SIM[..], &["--wav", path.to_str().unwrap()]].concat()),
            printed(&SIM)
        );
        std::fs::read(path).unwrap()
    });
    assert!(first == second);
    let wav = hound::WavReader::new(&first[..]).unwrap();
    let spec = wav.spec();
    assert_eq!(
        (spec.channels, spec.bits_per_sample, wav.duration()),
        (2, 16, 2 * spec.sample_rate)
    );
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    assert!(samples.iter().any(|&sample| sample > 2_000) && samples.ends_with(&[0; 8]));
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_anything_is_printed() {
    for (ticks, cause) in [("9", "cannot write /nonexistent/a.wav"), ("9999999", "6 hours")] {
        let output = carom(&["sim", "classic", "--wav=/nonexistent/a.wav", "--ticks", ticks]);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
