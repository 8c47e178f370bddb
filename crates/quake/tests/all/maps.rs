//! Maps: their graphs and their triangles.

use std::{fs::File, io::Write};

use gamebots::Vec3;
use quake::{
    GameData, Options,
    bsp::{BspError, geometry},
};
use world::{Surface, World};

use crate::table::Table;

fn words(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// A map with one surface over a level grid of three by three vertices, 8 units apart.
fn tiny_map(kind: u32, surface_flags: u32, contents: u32) -> Vec<u8> {
    let vertex = |index: u32| {
        [index % 3 * 8, index / 3 * 8, 0, 0, 0, 0, 0, 0, 0, 0, 0]
            .map(|number| (number as f32).to_bits())
    };
    let mut lumps = vec![Vec::new(); 17];
    lumps[1] = words([0; 16].into_iter().chain([surface_flags, contents]));
    lumps[7] = words([0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
    lumps[10] = words((0..9).flat_map(vertex));
    // Clockwise from above, as Quake winds a floor.
    lumps[11] = words([0, 6, 2]);
    lumps[13] = words([0, 0, kind, 0, 9, 0, 3].into_iter().chain([0; 17]).chain([3, 3]));
    let (mut file, mut offset) = (b"IBSP\x2e\0\0\0".to_vec(), 8 + 8 * 17);
    for lump in &lumps {
        file.extend(words([offset, lump.len() as u32]));
        offset += lump.len() as u32;
    }
    [file, lumps.concat()].concat()
}

#[test]
fn floors_and_patches_face_up_in_gamebots_coordinates() {
    let floor = geometry(&tiny_map(1, 0, 1)).unwrap().fixed;
    assert_eq!(
        floor[0].corners,
        [Vec3::new(0.0, 0.0, -11.0), Vec3::new(0.0, -22.0, -11.0), Vec3::new(22.0, 0.0, -11.0)]
    );
    let patch = geometry(&tiny_map(2, 0, 1)).unwrap().fixed;
    assert_eq!(patch.len(), 18);
    for [a, b, c] in floor.iter().chain(&patch).map(|triangle| triangle.corners) {
        assert!((b - a).cross(c - a).z > 0.0);
    }
}

#[test]
fn sky_is_dropped_and_liquids_are_marked() {
    let surface = |flags, contents| {
        geometry(&tiny_map(1, flags, contents))
            .unwrap()
            .fixed
            .first()
            .map(|triangle| triangle.surface)
    };
    assert_eq!(
        [surface(0x4, 1), surface(0, 0x8), surface(0, 0x20)],
        [None, Some(Surface::Lava), Some(Surface::Water)]
    );
}

#[test]
fn a_damaged_map_is_an_error_and_never_a_panic() {
    assert_eq!(geometry(b"PK\x03\x04"), Err(BspError::NotAMap));
    for kind in [1, 2] {
        let map = tiny_map(kind, 0, 1);
        assert!((0..map.len()).all(|length| geometry(&map[..length]).is_err()));
        let spoilt =
            |(place, byte): (usize, u8)| [&map[..place], &[byte], &map[place + 1..]].concat();
        let refused = (0..map.len())
            .flat_map(|place| [(place, 0x7F), (place, 0xFF)])
            .filter(|&at| geometry(&spoilt(at)).is_err());
        assert!(refused.count() > 100);
    }
}

#[test]
fn a_small_file_that_asks_for_too_many_triangles_is_refused() {
    let mut map = tiny_map(1, 0, 1);
    let mut replace_lump = |number: usize, lump: Vec<u8>| {
        let entry = words([map.len() as u32, lump.len() as u32]);
        map[8 + 8 * number..][..8].copy_from_slice(&entry);
        map.extend(lump);
    };
    // 2,001 surfaces share 1,000 triangles, which have no area and so take no memory.
    replace_lump(7, words([0, 0, 0, 0, 0, 0, 0, 2001, 0, 0]));
    replace_lump(11, words([0; 3000]));
    replace_lump(13, words([0, 0, 1, 0, 9, 0, 3000].into_iter().chain([0; 19])).repeat(2001));
    assert_eq!(geometry(&map).unwrap_err().to_string(), "it has more than 2000000 triangles");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_file_of_over_256_mib_in_an_archive_is_refused() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("maps/huge.bsp", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&tiny_map(1, 0, 1)).unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    // The archive's directory states the unpacked size 24 bytes into an entry.
    let entry = bytes.windows(4).rposition(|word| word == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&words([(256 << 20) + 1]));

    let folder = tempfile::tempdir().unwrap();
    let base = folder.path().join("baseoa");
    let engine = folder.path().join("engine");
    std::fs::create_dir(&base).unwrap();
    std::fs::write(base.join("huge.pk3"), bytes).unwrap();
    File::create(base.join("qagamex86_64.so")).unwrap();
    File::create(&engine).unwrap();
    let options = Options { engine, data: folder.path().into(), ..Options::default() };
    let message = GameData::find(&options).unwrap().bsp("huge").unwrap_err().to_string();
    assert!(message.ends_with("huge.pk3: its maps/huge.bsp is larger than 256 MiB"), "{message}");
}

#[test]
#[ignore = "needs openarena-server"]
fn every_installed_map_has_triangles() {
    let mut data = GameData::find(&Options::default()).unwrap();
    let maps = data.maps();
    assert!(maps.len() > 60);
    for map in maps {
        let triangles = geometry(&data.bsp(&map).unwrap().unwrap()).unwrap().fixed.len();
        assert!((100..quake::bsp::MAX_TRIANGLES / 5).contains(&triangles), "{map} has {triangles}");
    }
}

#[test]
#[ignore = "needs openarena-server"]
fn the_graph_reaches_every_item_with_the_routers_times() {
    let table = Table::alone("pul1duel-oa");
    let handshake = table.world.handshake();
    assert_eq!(handshake.items.len(), 44);
    let mut reached = vec![&handshake.nav[0].point.id];
    for next in 0.. {
        let Some(&id) = reached.get(next) else { break };
        for link in &handshake.nav.iter().find(|node| node.point.id == *id).unwrap().links {
            assert!((0.01..20.0).contains(&link.travel_time.unwrap()));
            reached.extend((!reached.contains(&&link.target)).then_some(&link.target));
        }
    }
    assert!(handshake.items.iter().all(|item| reached.contains(&item.nav_point.as_ref().unwrap())));
}

#[test]
#[ignore = "needs openarena-server"]
fn a_map_can_come_from_a_users_archive() {
    let mut stock = zip::ZipArchive::new(
        File::open(Options::default().data.join("baseoa/pak6-patch088.pk3")).unwrap(),
    )
    .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my map é.PK3");
    let mut archive = zip::ZipWriter::new(File::create(&path).unwrap());
    for ending in ["bsp", "aas"] {
        archive
            .raw_copy_file_rename(
                stock.by_name(&format!("maps/aggressor.{ending}")).unwrap(),
                format!("maps/Mine.{ending}"),
            )
            .unwrap();
    }
    archive.finish().unwrap().flush().unwrap();
    let table = Table::alone(path.to_str().unwrap());
    assert_eq!(table.world.handshake().game.level, "mine");
    assert!(table.world.geometry().is_some() && table.player(0).alive);
}
