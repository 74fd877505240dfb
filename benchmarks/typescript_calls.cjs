// Prints what the TypeScript checker resolves each call in a folder to, for compiler_calls.py.
const path = require("path");
const ts = require("typescript");

const root = path.resolve(process.argv[2]);
const config = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile).config ?? {};
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const files = ts.sys.readDirectory(root, [".ts", ".tsx"], ["**/node_modules"]);
const defaults = { target: ts.ScriptTarget.ESNext, moduleResolution: ts.ModuleResolutionKind.Node10 };
const program = ts.createProgram(files, { ...defaults, strict: true, ...options, types: [] });
const checker = program.getTypeChecker();

const pathOf = (node) => path.relative(root, node.getSourceFile().fileName).replaceAll("\\", "/");
const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
  return ts.isTaggedTemplateExpression(node) ? node.tag : ts.isJsxOpeningLikeElement(node) && node.tagName;
}

// The declarations of the name that is called, and of the signature that the call selects.
function declarationsOf(call, callee) {
  let symbol = checker.getSymbolAtLocation(callee);
  if (symbol?.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const selected = checker.getResolvedSignature(call)?.declaration;
  return [...(symbol?.declarations ?? []), selected].filter((found) => found?.getSourceFile());
}

function visit(node) {
  const callee = calleeOf(node);
  if (callee) {
    const targets = declarationsOf(node, callee).map((declaration) => {
      const name = ts.getNameOfDeclaration(declaration);
      const fallback = ts.isConstructorDeclaration(declaration) ? "constructor" : "default";
      return [pathOf(declaration), lineOf(name ?? declaration), name?.getText() ?? fallback];
    });
    const isTyped = !(checker.getTypeAtLocation(callee).flags & ts.TypeFlags.Any);
    console.log(JSON.stringify([pathOf(node), lineOf(callee.name ?? callee), isTyped, targets]));
  }
  ts.forEachChild(node, visit);
}

for (const file of files) visit(program.getSourceFile(file));
