//! Holds a heuristic's `update` and `preview` against its `evaluate`.

use super::dispatch::{Job, Shareable};
use crate::puzzle::{Board, BoardDomain};

/// Tries every two moves from a board. It takes the second to show a wrong memo.
pub(crate) struct UpdateTest<'a>(pub &'a Board);

impl<A> Job<A> for UpdateTest<'_> {
    type Output = Result<(), String>;

    fn run<D: BoardDomain<Action = A, Cost = u32>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Result<(), String> {
        let evaluate = |state: &_| heuristic.evaluate(state).map_err(|error| error.to_string());
        let start = domain.state(self.0);
        let mut parents = vec![(evaluate(&start)?, start, 2)];
        while let Some((estimate, state, moves_left)) = parents.pop() {
            let mut actions = Vec::new();
            domain.actions(&state, |action| actions.push(action));
            for action in actions {
                let child = domain.successor(&state, &action);
                let right = evaluate(&child)?.value;
                let updated = heuristic.update(&estimate, &action, &child);
                let updated = Some(updated.map_err(|error| error.to_string())?);
                let previewed = heuristic.preview(&estimate, &action, &state);
                for (method, given) in [("update", updated), ("preview", previewed)] {
                    let Some(given) = given else { continue };
                    if given.value != right {
                        let (from, to) = (domain.board(&state), domain.board(&child));
                        return Err(format!(
                            "the heuristic's {method} from {from} to {to} gives {}, but its evaluate gives {right}",
                            given.value
                        ));
                    }
                    if moves_left > 1 {
                        parents.push((given, child.clone(), moves_left - 1));
                    }
                }
            }
        }
        Ok(())
    }
}
