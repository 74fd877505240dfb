// Prints what Roslyn resolves each call to. csharp_calls.sh builds and runs it.
using System;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = args[0];
string[] implicitUsings = [
    "System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http",
    "System.Threading", "System.Threading.Tasks", "Microsoft.AspNetCore.Builder",
    "Microsoft.AspNetCore.Http", "Microsoft.AspNetCore.Routing", "Microsoft.Extensions.Hosting",
    "Microsoft.Extensions.Configuration", "Microsoft.Extensions.DependencyInjection",
];
var trees = Directory.EnumerateFiles(root, "*.cs", SearchOption.AllDirectories)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), path: Path.GetRelativePath(root, path)))
    .Append(CSharpSyntaxTree.ParseText(string.Concat(implicitUsings.Select(name => $"global using {name};"))))
    .ToList();
// Without its packages a project has errors, and its own calls are resolved all the same.
var compilation = CSharpCompilation.Create("all", trees, args[1..].Select(path => MetadataReference.CreateFromFile(path)));

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (CalleeOf(node) is { } callee) Print(callee, model.GetSymbolInfo(node).Symbol as IMethodSymbol);
    }
    // The compiler skips the other side of an #if, so nothing there is typed.
    foreach (var skipped in tree.GetRoot().DescendantTrivia().Where(each => each.IsKind(SyntaxKind.DisabledTextTrivia)))
    {
        var span = skipped.GetLocation().GetLineSpan();
        for (var line = span.StartLinePosition.Line; line < span.EndLinePosition.Line; line++)
            Write(tree.FilePath, line + 1, false, Array.Empty<object>());
    }
}

static SyntaxNode CalleeOf(SyntaxNode node) => node switch
{
    InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax access } => access.Name,
    InvocationExpressionSyntax call => call.Expression,
    ObjectCreationExpressionSyntax creation => creation.Type,
    ImplicitObjectCreationExpressionSyntax or ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax => node,
    _ => null,
};

static void Print(SyntaxNode callee, IMethodSymbol method)
{
    var declared = (method?.ReducedFrom ?? method)?.OriginalDefinition;
    var name = declared?.MethodKind == MethodKind.Constructor ? declared.ContainingType.Name : declared?.Name;
    var targets = (declared?.Locations ?? []).Where(place => place.IsInSource)
        .Select(place => new object[] { place.SourceTree.FilePath, LineOf(place), name });
    Write(callee.SyntaxTree.FilePath, LineOf(callee.GetLocation()), method != null, targets);
}

static int LineOf(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;

static void Write(params object[] row) => Console.WriteLine(JsonSerializer.Serialize(row));
