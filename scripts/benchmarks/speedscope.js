// Usage: node speedscope.js PACKAGE FILE
// Imports folded stacks with speedscope, whose package has only a bundle for browsers.
"use strict";

const fs = require("fs");
const path = require("path");

const folder = path.join(process.argv[2], "dist", "release");
const bundle = fs.readFileSync(
  path.join(folder, fs.readdirSync(folder).find((name) => /^speedscope-.*\.js$/.test(name))), "utf8");

// The importers are a module that is set up on demand, so they outlive the failure of the rest.
const importers = bundle.match(/\((\w+),\{importFromFileSystemDirectoryEntry/)[1];
const load = bundle.match(new RegExp(`\\(\\)=>\\(\\w+\\(\\),${importers}\\)`))[0];
try {
  new Function(bundle.replace("(()=>{", `(()=>{globalThis.loadImporters=${load};`))();
} catch (error) {
  if (!(error instanceof ReferenceError)) throw error;
}

const bytes = fs.readFileSync(process.argv[3]);
globalThis.loadImporters()
  .importProfilesFromArrayBuffer("input.collapsedstack.txt",
    bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length))
  .then((group) => console.log(group.profiles[0].getTotalWeight()));
