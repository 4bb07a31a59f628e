//! Whether the machine has room for a build, which is asked before any work is done.

use std::path::Path;

use anyhow::ensure;
use indicatif::HumanBytes;
use sysinfo::System;

use crate::disk::shown;

/// In bytes.
pub struct Needs {
    pub disk: u64,
    pub memory: u64,
}

impl Needs {
    /// What the system does not tell is taken to be enough.
    pub fn check(&self, folder: &Path) -> anyhow::Result<()> {
        let absolute = std::path::absolute(folder)?;
        let disk = absolute
            .ancestors()
            .find_map(|folder| fs4::available_space(folder).ok());
        self.check_against(
            disk.unwrap_or(u64::MAX),
            free_memory().unwrap_or(u64::MAX),
            folder,
        )?;
        // A limit on the program itself, as from `ulimit -v`, shows only when memory is asked for.
        let mut trial = Vec::<u8>::new();
        let is_allowed =
            usize::try_from(self.memory).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
        std::hint::black_box(trial);
        ensure!(
            is_allowed,
            "the build needs {} of memory, which is more than this program is allowed; ask for fewer pieces",
            HumanBytes(self.memory)
        );
        Ok(())
    }

    fn check_against(&self, disk: u64, memory: u64, folder: &Path) -> anyhow::Result<()> {
        ensure!(
            self.disk <= disk,
            "the build needs {} of disk, but only {} is free in {}; make room, or name another folder with --dir",
            HumanBytes(self.disk),
            HumanBytes(disk),
            shown(folder)
        );
        ensure!(
            self.memory <= memory,
            "the build needs {} of memory, but only {} is free; close other programs, or ask for fewer pieces",
            HumanBytes(self.memory),
            HumanBytes(memory)
        );
        Ok(())
    }
}

fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // A container's own figure for what is free counts cached files as used.
    let in_container = system
        .cgroup_limits()
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(
        system
            .available_memory()
            .min(in_container.unwrap_or(u64::MAX)),
    )
    .filter(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_what_is_short() {
        let needs = Needs {
            disk: 3 << 30,
            memory: 5 << 30,
        };
        let refusal = |disk: u64, memory: u64| {
            let checked = needs.check_against(disk << 30, memory << 30, Path::new("tables"));
            checked
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default()
        };
        assert_eq!(refusal(3, 5), "");
        assert!(refusal(2, 5).contains("3.00 GiB of disk, but only 2.00 GiB is free in tables"));
        assert!(refusal(3, 4).contains("5.00 GiB of memory, but only 4.00 GiB is free"));
        let folder = tempfile::tempdir().unwrap();
        let vast = |disk, memory| {
            Needs { disk, memory }
                .check(&folder.path().join("new"))
                .is_err()
        };
        assert_eq!(
            [vast(1, 1), vast(1 << 60, 1), vast(1, 1 << 60)],
            [false, true, true]
        );
    }
}
