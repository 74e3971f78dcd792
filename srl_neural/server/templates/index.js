"use strict";

const form = document.querySelector("form");
const [text, error, progress, results, download] = ["text", "error", "status", "results", "download"].map((id) =>
  document.getElementById(id),
);
let csv = "";
let latest = 0; // an answer to an earlier request must not replace a later one

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

async function ask(value) {
  if (!value.trim()) throw new Error("Type or paste some text, or pick an example.");
  const response = await fetch("view", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ texts: [value] }),
  }).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(`The text was not labelled: ${answer.detail ?? response.statusText}`);
  return answer;
}

async function label() {
  const request = ++latest;
  error.textContent = "";
  progress.textContent = "Labelling…";
  results.setAttribute("aria-busy", "true");
  const answer = await ask(text.value).catch((failure) => ({ failure }));
  if (request !== latest) return;
  results.removeAttribute("aria-busy");
  results.innerHTML = answer.html ?? ""; // the server has escaped every value
  download.hidden = !answer.events;
  csv = answer.csv;
  error.textContent = answer.failure?.message ?? "";
  progress.textContent = answer.failure
    ? ""
    : `${counted(answer.events, "event")} in ${counted(answer.sentences, "sentence")}`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  label();
});

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    text.value = button.dataset.example;
    label();
  });
}

download.addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  link.download = "events.csv";
  link.click();
  URL.revokeObjectURL(link.href);
});
