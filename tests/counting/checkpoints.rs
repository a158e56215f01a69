//! Checkpoints, under SIGKILL and in the wrong hands.

use std::time::Duration;
use std::{fs, thread};

use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::run::{Folder, HARD1, finish};
use crate::samples::puzzle;

const KILLS: usize = 20;

/// Whether a checkpoint has both solutions and work left.
fn is_midway(checkpoint: &str) -> bool {
    let count = checkpoint.split_whitespace().find(|word| word.starts_with("count="));
    count.is_some_and(|count| count.ends_with('+') && count != "count=0+")
}

/// Kills a count at random moments, and resumes it with random engines and threads. A count that
/// gets to its end begins again, until enough runs were killed that had saved some work.
fn assert_survives(command: &str, engines: &[&str], total: &str) {
    let (folder, rng) = (Folder::new(), &mut Pcg64::seed_from_u64(1));
    let (_, _, usual_notes) = folder.run(command);
    let mut kills = 0;
    for _ in 0..50 * KILLS {
        let (engine, threads) = (engines.choose(rng).unwrap(), rng.random_range(1..=3));
        let line = format!("{command} --checkpoint saved --engine {engine} --threads {threads}");
        let (old, mut child) = (folder.read("saved"), folder.start(&line));
        if kills < KILLS {
            // However slow the machine, half of the runs get as far as a save.
            if rng.random() {
                folder.await_change("saved", &old, &mut child);
            }
            thread::sleep(Duration::from_millis(rng.random_range(0..80)));
            child.kill().unwrap();
        }
        match finish(child) {
            (0, out, _) => {
                assert_eq!(out, total, "{line}");
                assert_eq!(folder.output(&line), total, "a finished checkpoint gives its total");
                if kills >= KILLS {
                    return;
                }
                fs::remove_file(folder.path("saved")).unwrap();
            }
            (_, out, notes) => {
                // A kill may come after the total, and amid or after the notes that follow it.
                assert!(out.is_empty() || out == total, "{line}: {out}");
                assert!(usual_notes.starts_with(&notes), "{line}: {notes}");
                kills += usize::from(folder.read("saved").is_some_and(|saved| is_midway(&saved)));
            }
        }
    }
    panic!("only {kills} runs were killed midway");
}

#[test]
fn queens_survive_sigkill() {
    assert_survives("dlx count --queens 13", &["auto", "links", "bits"], "73712");
}

#[test]
fn a_count_by_bands_survives_sigkill() {
    let grid = puzzle(&mut Pcg64::seed_from_u64(1), 10);
    assert_survives(&format!("sudoku count {grid}"), &["auto"], &grid.count().to_string());
}

#[test]
fn a_search_of_a_sudoku_survives_sigkill() {
    let rng = &mut Pcg64::seed_from_u64(2);
    let mut grids = std::iter::repeat_with(|| puzzle(rng, 19)).map(|grid| (grid, grid.count()));
    let wanted = 1_000_000u32.into()..2_000_000u32.into();
    let (grid, total) = grids.find(|(_, total)| wanted.contains(total)).unwrap();
    let engines = ["simd", "links", "bits"];
    assert_survives(&format!("sudoku count {grid}"), &engines, &total.to_string());
}

#[test]
fn bands_finish_what_a_search_began() {
    let (folder, [grid, total]) = (Folder::new(), HARD1);
    let line = format!("sudoku count {grid} --checkpoint saved");
    let partial = folder.output(&format!("{line} --engine simd --limit 1000000"));
    assert_eq!(partial, "1000000+");
    assert!(folder.read("saved").unwrap().contains(','), "some block is partly counted");
    assert_eq!(folder.output(&line), total);
}

#[test]
fn a_file_that_is_not_this_counts_checkpoint_is_refused_and_kept() {
    let folder = Folder::new();
    let line = "dlx count --queens 18 --checkpoint saved";
    folder.output(&format!("{line} --limit 1"));
    let good = folder.read("saved").unwrap();
    let record = folder.output("dlx count --queens 6 --shard 0/1");
    let unusable = [
        (good.replacen("count=", "count=1", 1), "damaged"),
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.lines().map(|line| format!("{line}\n{line}\n")).collect(), "damaged"),
        (good.replacen("checkpoint 1", "checkpoint 2", 1), "format version 2, which is newer"),
        ("a b\na\nb\n".to_owned(), "does not begin with `dlx-checkpoint`"),
        (record, "does not begin with `dlx-checkpoint`"),
        (String::new(), "does not begin with `dlx-checkpoint`"),
    ];
    for (text, cause) in unusable {
        folder.write("saved", &text);
        folder.assert_refuses(line, cause);
        assert_eq!(folder.read("saved"), Some(text));
    }

    folder.write("saved", &good);
    folder.assert_refuses("dlx count --queens 17 --checkpoint saved", "another problem");
    let sudoku = format!("sudoku count {} --checkpoint saved", HARD1[0]);
    folder.assert_refuses(&sudoku, "another problem");
    folder.assert_refuses(&format!("{line} --shard 1/2"), "another shard, 0/1");
    assert_eq!(folder.read("saved"), Some(good));

    folder.assert_refuses("dlx count --queens 18 --checkpoint .", "not a usable checkpoint");
    folder.assert_refuses("dlx count --queens 18 --checkpoint no/such", "cannot save");
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_that_keeps_the_last_checkpoint() {
    let folder = Folder::new();
    let line = "dlx count --queens 12 --engine links --checkpoint saved";
    folder.output(&format!("{line} --limit 1 --threads 1"));
    let good = folder.read("saved");

    // A limit on the size of files makes writes fail as a full disk does.
    let limited = ["sh", "-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"];
    let (status, out, notes) =
        finish(folder.start_words(limited.into_iter().chain(line.split(' '))));
    assert_eq!((status, &*out), (2, ""));
    assert!(notes.contains("cannot save the checkpoint saved"), "{notes}");
    assert_eq!(folder.read("saved"), good);
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1, "no other file is left");
    assert_eq!(folder.output(line), "14200");
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_stays_and_its_target_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    fs::create_dir(folder.path("elsewhere")).unwrap();
    symlink("elsewhere/real", folder.path("saved")).unwrap();
    let (line, real) = ("dlx count --queens 13 --checkpoint saved", folder.path("elsewhere/real"));
    folder.output(&format!("{line} --limit 1"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(folder.output(line), "73712");
    assert!(folder.path("saved").is_symlink());
    assert!(folder.read("elsewhere/real").unwrap().contains("count=73712 "));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_checkpoint_serves_one_count_at_a_time_and_a_kill_leaves_nothing_for_good() {
    let folder = Folder::new();
    let line = "dlx count --queens 20 --threads 1 --checkpoint saved";
    let mut child = folder.start(line);
    folder.await_change("saved", &None, &mut child);
    let (status, _, notes) = folder.run(&format!("{line} --timeout 5"));
    child.kill().unwrap();
    finish(child);
    assert!(status == 2 && notes.contains("in use by another count"), "{notes}");

    folder.write(".saved.tmp", "what a kill during a save leaves");
    assert_eq!(folder.output(&format!("{line} --limit 1")), "1+");
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1);
}

#[test]
fn a_narrow_problem_is_swept_whole_however_its_checkpoint_is_cut() {
    let folder = Folder::new();
    folder.write("board", "board 14x14\npiece D any\n##");
    let line = "dlx count --tile board --checkpoint saved";
    // This limit takes several turns, and each cuts the rest finer.
    folder.output(&format!("{line} --engine links --threads 1 --limit 300000"));
    assert!(folder.read("saved").unwrap().lines().count() > 10);
    assert_eq!(folder.output(line), "112202208776036178000000");
}

#[test]
#[cfg(target_os = "linux")]
fn a_sweep_that_runs_out_of_memory_leaves_the_count_to_search() {
    let folder = Folder::new();
    folder.write("board", "board 28x28\npiece D any\n##");
    let line = "dlx count --tile board --engine sweep --threads 1 --limit 1000";
    // Without a second arena, which alone would take more address space than this.
    let limited = ["sh", "-c", "ulimit -v 60000; MALLOC_ARENA_MAX=1 exec \"$@\"", "sh"];
    let (status, out, notes) =
        finish(folder.start_words(limited.into_iter().chain(line.split(' '))));
    assert_eq!((status, &*out), (0, "1000+"), "{notes}");
}
