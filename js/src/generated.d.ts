// `scripts/package-js` has esbuild load these files as strings.

declare module "*.gz" {
  const base64: string;
  export default base64;
}

declare module "*.txt" {
  const text: string;
  export default text;
}
