// Makes a picture from the user's device the tiles. The style sheet cuts it up.

import { byId, onClick, speak } from "./dom";
import { clearProblem, showProblem } from "./jobs";

const chooser = byId<HTMLInputElement>("picture");
let shown: string | undefined;

function show(url: string | undefined): void {
  if (shown) URL.revokeObjectURL(shown);
  shown = url;
  byId("page").classList.toggle("pictured", url !== undefined);
  byId("page").style.setProperty("--picture", url ? `url("${url}")` : "none");
  byId("remove-picture").hidden = !url;
}

chooser.addEventListener("change", async () => {
  const [file, image] = [chooser.files?.[0], new Image()];
  if (!file) return;
  image.src = URL.createObjectURL(file);
  chooser.value = "";
  try {
    await image.decode();
  } catch {
    URL.revokeObjectURL(image.src);
    return showProblem(`this browser cannot read “${file.name}” as a picture`);
  }
  clearProblem();
  show(image.src);
  byId("board").scrollIntoView({ block: "nearest" });
  speak("The tiles now show your picture.");
});

onClick("choose-picture", () => chooser.click());
onClick("remove-picture", () => {
  show(undefined);
  byId("choose-picture").focus();
});
