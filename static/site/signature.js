// Draws a signature, and sends it as its strokes. The server checks them again.

const form = document.getElementById("signing");
const canvas = form.querySelector("canvas");
const pen = canvas.getContext("2d");
Object.assign(pen, { lineWidth: 4, lineCap: "round", lineJoin: "round", strokeStyle: "#14213d" });

let strokes = [];
// Only one pointer draws at a time, so that a resting hand does not.
let drawing = null;

function within(share, size) {
  return Math.round(Math.min(Math.max(share, 0), 1) * size);
}

function drawTo(event) {
  const box = canvas.getBoundingClientRect();
  const point = [
    within((event.clientX - box.left) / box.width, canvas.width),
    within((event.clientY - box.top) / box.height, canvas.height),
  ];
  const stroke = strokes.at(-1);
  pen.beginPath();
  pen.moveTo(...(stroke.at(-1) ?? point));
  pen.lineTo(...point);
  pen.stroke();
  stroke.push(point);
}

canvas.addEventListener("pointerdown", (event) => {
  if (drawing !== null && event.pointerType !== "pen") return;
  drawing = event.pointerId;
  canvas.setPointerCapture(drawing);
  strokes.push([]);
  drawTo(event);
});

canvas.addEventListener("pointermove", (event) => {
  if (event.pointerId === drawing) drawTo(event);
});

canvas.addEventListener("lostpointercapture", (event) => {
  if (event.pointerId === drawing) drawing = null;
  form.elements.sign.disabled = false;
});

form.addEventListener("reset", () => {
  strokes = [];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  form.elements.sign.disabled = true;
});

form.addEventListener("submit", () => (form.elements.signature.value = JSON.stringify(strokes)));
