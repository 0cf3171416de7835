// Sorts the tables, and filters them and the plots. The page reads without this.
"use strict";

const names = new Intl.Collator("en", { numeric: true });
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const rows = Array.from(body.rows, row => {
      const text = row.cells[heading.cellIndex].textContent;
      return { row, text, value: parseFloat(text.replace("<1", "0").replace(/[,≥≤±(]|at (least|most)/g, "")) };
    });
    // A figure that is not known comes last either way.
    const byValue = (a, b) => isNaN(a.value) - isNaN(b.value) || sign * (a.value - b.value) || 0;
    rows.sort(heading.classList.contains("n") ? byValue : (a, b) => sign * names.compare(a.text, b.text));
    for (const { row } of rows) body.append(row);
  });
}
document.getElementById("hint").hidden = false;

const form = document.forms[0];
const fields = form.elements;
const tagged = Array.from(document.querySelectorAll("[data-chip]"));

// As on the command line, K is 1024. An empty field gives null, and one that is no size NaN.
function bytes(field) {
  const text = field.value.trim().toLowerCase().replace(/[, ](?=\d{3}\b)/g, "");
  const match = /^(\d+|\d+\.\d+(?= ?[kmg])) ?([kmg]?)(i?b)?$/.exec(text);
  const value = !text ? null : match ? match[1] * 1024 ** " kmg".indexOf(match[2] || " ") : NaN;
  field.setAttribute("aria-invalid", Number.isNaN(value));
  return value;
}

// Each implementation once, though it may stand in several tables.
function implementations(rows) {
  const label = row => `${row.cells[0].textContent} (${row.cells[1].textContent})`;
  return new Map(rows.map(row => [label(row), row.dataset]));
}

function filter() {
  const limits = Object.entries({ ram: bytes(fields.ram), flash: bytes(fields.flash) }).filter(([, at]) => at !== null);
  if (limits.some(([, limit]) => Number.isNaN(limit))) {
    fields.status.value = "A size is a number of bytes, such as 16K or 16384.";
    return;
  }
  const level = Number(fields.level.value);
  const choosing = limits.length > 0 || level > 0 || !fields.fpu.checked;
  const onChip = data => !fields.chip.value || data.chip === fields.chip.value;
  const offered = data => onChip(data) && (!choosing || fields.aside.checked || !data.aside);
  const suits = data => (!level || data.level >= level) && (fields.fpu.checked || data.fpu === "0");
  const excess = data => Math.max(0, ...limits.map(([name, limit]) => (data[name] ?? Infinity) / limit));
  const fits = data => offered(data) && suits(data) && excess(data) <= 1;

  for (const element of tagged) element.classList.toggle("out", !fits(element.dataset));
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.querySelector("[data-chip]") && !section.querySelector("[data-chip]:not(.out)");
  }

  const rows = tagged.filter(element => element.cells && onChip(element.dataset));
  const count = test => implementations(rows.filter(row => test(row.dataset))).size;
  const shown = count(fits);
  const sentences = [`${shown} of ${count(onChip)} implementations ${choosing ? "fit" : "are shown"}.`];
  const aside = count(data => !offered(data));
  if (aside) sentences.push(`Left out, as for comparison only or below level 1: ${aside}.`);
  if (!shown) {
    const near = rows.filter(({ dataset }) => offered(dataset) && suits(dataset) && excess(dataset) < Infinity);
    near.sort((a, b) => excess(a.dataset) - excess(b.dataset));
    const size = (data, name) => `${Number(data[name]).toLocaleString("en")} bytes of ${name.replace("ram", "RAM")}`;
    const needs = ([label, data]) => `${label} needs ${limits.map(([name]) => size(data, name)).join(" and ")}`;
    if (near.length) sentences.push(`Nearest: ${Array.from(implementations(near), needs).slice(0, 3).join("; ")}.`);
  }
  fields.status.value = sentences.join(" ");
}

if (tagged.length) {
  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", event => event.preventDefault());
  filter();
}
