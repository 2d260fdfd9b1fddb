// shell/build bundles a CSV file as its text.
declare module "*.csv" {
  const text: string;
  export default text;
}
