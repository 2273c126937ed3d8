//! The charts of a comparison.

use crate::run;

struct Label {
    text: String,
    x: f64,
    y: f64,
    anchor: String,
    size: f64,
}

struct Chart {
    width: f64,
    labels: Vec<Label>,
    svg: String,
}

impl Chart {
    fn of(words: &str, more: &[&str]) -> Chart {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chart.svg");
        run(words, &[more, &["--plot", path.to_str().unwrap()]].concat()).exits(0);
        let svg = std::fs::read_to_string(path).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let number =
            |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        let level =
            |it: &roxmltree::Node| it.has_tag_name("text") && !it.has_attribute("transform");
        let labels = document.descendants().filter(level).map(|node| Label {
            text: node.text().unwrap().trim().into(),
            x: number(node, "x"),
            // That of its middle, where it hangs from `y` or stands on it.
            y: number(node, "y")
                + match node.attribute("dy").unwrap() {
                    "0.76em" => 6.0,
                    "-0.5ex" => -6.0,
                    _ => 0.0,
                },
            anchor: node.attribute("text-anchor").unwrap().into(),
            size: number(node, "font-size"),
        });
        let (width, labels) = (number(document.root_element(), "width"), labels.collect());
        Chart { width, labels, svg: svg.clone() }
    }

    fn text(&self) -> String {
        Vec::from_iter(self.labels.iter().map(|label| &label.text[..])).join(" ")
    }
}

impl Label {
    /// In a wide font, such as DejaVu Sans.
    fn span(&self) -> (f64, f64) {
        let width = 0.6 * self.size * self.text.chars().count() as f64;
        let before = ["start", "middle", "end"].iter().position(|it| *it == self.anchor).unwrap();
        let left = self.x - width * before as f64 / 2.0;
        (left, left + width)
    }
}

#[test]
fn every_kind_says_what_was_not_solved() {
    let words = "compare --count 30 --node-limit 3000 --heuristic misplaced --heuristic pdb";
    let runs = run(words, &["--format", "json"]).objects();
    let solved = runs[..30].iter().filter(|run| run["status"] == "solved").count();
    assert!((1..10).contains(&solved));
    for (kind, key) in [("depth", "lower bound"), ("cactus", "of 30"), ("scatter", "stopped")] {
        let text = Chart::of(words, &["--plot-kind", kind]).text();
        assert!(text.contains(&format!("misplaced (solved {solved} of 30)")), "{text}");
        assert!(text.contains(key) && text.contains("limited to 3,000 nodes"), "{text}");
    }
}

#[test]
fn a_depth_at_which_nothing_was_solved_still_has_its_mark() {
    let chart =
        Chart::of("compare --depth 20..24:2 --count 2 --node-limit 50 --heuristic zero", &[]);
    let svg = roxmltree::Document::parse(&chart.svg).unwrap();
    let corners = svg.descendants().filter_map(|node| node.attribute("points"));
    // Three depths, in the panels of nodes and of time.
    assert_eq!(corners.filter(|points| points.split_whitespace().count() == 5).count(), 6);
}

#[test]
fn no_label_is_cut_or_touches_another() {
    let name = "a-very-long-name/".repeat(12);
    for (words, kind) in [
        (
            "--depth 1..31:3 --count 2 --algorithm astar --algorithm idastar --cost 1,1,1,1,1,1,1,1",
            "depth",
        ),
        ("--size 2x3 --count 3000", "cactus"),
        ("--depth 1..25:12 --count 2 --algorithm bfs --algorithm idastar", "scatter"),
        ("--depth 0 --count 1", "depth"),
    ] {
        let words = format!("compare {words} --heuristic manhattan --plot-kind {kind} --name");
        let chart = Chart::of(&words, &[&name]);
        assert!(
            chart.text().contains("on one thread") && chart.text().replace(' ', "").contains(&name)
        );
        for (at, label) in chart.labels.iter().enumerate() {
            let (left, right) = label.span();
            assert!(0.0 <= left && right <= chart.width, "{} in {words}", label.text);
            for other in chart.labels[..at].iter().filter(|it| (it.y - label.y).abs() < label.size)
            {
                let is_apart = right < other.span().0 || other.span().1 < left;
                assert!(is_apart, "{} and {} in {words}", label.text, other.text);
            }
        }
    }
}

#[test]
fn a_chart_that_cannot_be_drawn_is_refused_first() {
    run("compare --plot-kind cactus", &[]).exits(2).notes("--plot <");
    let words = "compare --heuristic pdb --plot-kind scatter --plot never.svg";
    assert_eq!(run(words, &[]).exits(2).notes("add a --heuristic").out, "");
}
