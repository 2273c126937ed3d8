//! `solve --tree`, in its three forms.

use serde_json::{Value, json};

use crate::{EASY, HARDEST, Run, run};

/// The run, and the file that it writes.
fn drawn(ending: &str, arguments: &[&str]) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("tree.{ending}"));
    let run = run(&[&["solve", "--tree", path.to_str().unwrap()], arguments].concat());
    (run, std::fs::read_to_string(path).unwrap_or_default())
}

#[test]
fn the_json_has_each_node_with_its_parent_and_children() {
    let (run, text) = drawn("json", &["1 2/0 3", "--algorithm=astar", "--heuristic=hamming"]);
    run.says(0, "1 move, optimal");
    let node = |id: usize,
                parent: Value,
                children: &[u8],
                board: [u8; 4],
                step: Value,
                g: u8,
                h: u8| {
        let (status, turn) =
            [("closed", json!(1)), ("goal", json!(null)), ("open", json!(null))][id].clone();
        json!({
            "id": id, "parent": parent, "children": children, "board": board, "move": step, "g": g,
            "h": h, "f": g + h, "bound": null, "turn": turn, "status": status, "solution": id < 2,
        })
    };
    let nodes = [
        node(0, json!(null), &[1, 2], [1, 2, 0, 3], json!(null), 0, 1),
        node(1, json!(0), &[], [1, 2, 3, 0], json!("R"), 1, 0),
        node(2, json!(0), &[], [0, 2, 1, 3], json!("U"), 1, 2),
    ];
    let expected = json!({
        "algorithm": "astar", "heuristic": "misplaced", "weight": 1.0, "rows": 2, "cols": 2,
        "truncated": false, "nodes": nodes,
    });
    assert_eq!(text.parse::<Value>().unwrap(), expected);
}

#[test]
fn the_pictures_have_the_same_nodes_and_no_card_covers_another() {
    for algorithm in ["astar", "idastar", "dfs", "iddfs", "bidirectional"] {
        let heuristic = if algorithm.ends_with("star") { "misplaced" } else { "zero" };
        let arguments = ["136502478", "--algorithm", algorithm, "--heuristic", heuristic];
        let [json, svg, dot] = ["json", "SVG", "dot"].map(|ending| drawn(ending, &arguments).1);
        let nodes = json.parse::<Value>().unwrap()["nodes"].as_array().unwrap().clone();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let number =
            |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        let (mut corners, whole) = (Vec::<(f64, f64)>::new(), svg.root_element());
        for node in &nodes {
            let id = format!("n{}", node["id"]);
            let card = svg.descendants().find(|it| it.attribute("id") == Some(&id)).unwrap();
            let class = Vec::from_iter(card.attribute("class").unwrap().split(' '));
            assert_eq!(
                (&node["status"], &node["solution"]),
                (&class[1].into(), &(class.len() == 3).into())
            );
            let place =
                card.attribute("transform").unwrap().trim_matches(|it: char| !it.is_numeric());
            let (x, y) = place
                .split_once(',')
                .map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap()))
                .unwrap();
            let frame = card.first_child().unwrap();
            let (width, height) = (number(frame, "width"), number(frame, "height"));
            assert!(corners.iter().all(|it| (it.0 - x).abs() > width || (it.1 - y).abs() > height));
            assert!(x + width < number(whole, "width") && y + height < number(whole, "height"));
            corners.push((x, y));
            assert!(
                node["parent"].is_null() || dot.contains(&format!("n{} -> {id} [", node["parent"]))
            );
        }
    }
}

#[test]
fn a_big_search_is_solved_in_full_and_drawn_in_part() {
    for (ending, words) in
        [("svg", "first 500 nodes"), ("dot", "first 500 nodes"), ("json", "\"truncated\":true")]
    {
        let (run, text) = drawn(ending, &[HARDEST]);
        assert!(run.says(0, "31 moves, optimal").err.contains("first 500 nodes"));
        assert!(text.contains(words));
    }
}

#[cfg(unix)]
#[test]
fn a_heuristic_s_name_stays_text() {
    let heuristic = "exec:while read b; do echo 0; done # <a> & \"b\" \\N";
    let [svg, dot] = ["svg", "dot"].map(|it| drawn(it, &[EASY, "--heuristic", heuristic]).1);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|it| it.text() == Some(&format!("IDA* with {heuristic}"))));
    assert!(dot.contains(r#"# &lt;a&gt; &amp; \"b\" \\N\n"#), "{dot}");
}

#[test]
fn what_has_no_tree_writes_no_file() {
    for (ending, arguments, code, words) in [
        ("png", &[EASY][..], 2, "should end in .svg or .dot"),
        ("svg", &[EASY, HARDEST], 2, "--tree draws one board"),
        ("svg", &[EASY, "--approximate"], 2, "--tree cannot be used with --approximate"),
        ("svg", &[EASY, "--hint"], 2, "cannot be used with"),
        ("svg", &["213456780"], 1, "is not written"),
    ] {
        let (run, text) = drawn(ending, arguments);
        assert!(run.code == code && run.err.contains(words) && text.is_empty(), "{run:?}");
    }
}
