//! What a file keeps when it is replaced.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::Bench;

/// One replaces its file at once, and the other when it is finished.
const WRITERS: [&str; 2] = ["duel run --ticks 5 --save", "duel run --ticks 5 --record"];

#[test]
fn a_link_stays_one_whether_or_not_its_target_is_there() {
    for writer in WRITERS {
        let bench = Bench::new();
        fs::create_dir(bench.path("near")).unwrap();
        symlink("near/second", bench.path("first")).unwrap();
        symlink("../target", bench.path("near/second")).unwrap();
        for _ in 0..2 {
            bench.ok(&format!("{writer} first"));
            assert!(bench.path("first").is_symlink() && bench.path("near/second").is_symlink());
            assert!(bench.path("target").metadata().unwrap().len() > 100);
            bench.put("target", "earlier");
        }
        assert_eq!(bench.tree().len(), 4);
    }
}

#[test]
fn permissions_and_the_owner_stay_and_a_protected_file_is_refused() {
    for (writer, mode) in WRITERS.into_iter().flat_map(|writer| [(writer, 0o640), (writer, 0o444)]) {
        let (bench, kept) = (Bench::new(), |file: fs::Metadata| (file.mode(), file.uid(), file.gid()));
        let path = bench.path("file");
        bench.put("file", "earlier");
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        // Only root can give a file away, or write to one that is protected.
        _ = chown(&path, Some(1234), Some(1234));
        let (before, may_write) = (kept(path.metadata().unwrap()), File::options().write(true).open(&path).is_ok());

        let ran = bench.run(&format!("{writer} file"));
        _ = if may_write { ran.expect(0) } else { ran.expect(2).says("file: Permission denied") };
        assert_eq!((fs::read(&path).unwrap() != b"earlier", kept(path.metadata().unwrap())), (may_write, before));
    }
}
