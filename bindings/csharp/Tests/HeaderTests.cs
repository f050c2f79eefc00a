using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Surefoot.Tests
{
    /// <summary>Holds every struct and enum of the wrapper against surefoot.h.</summary>
    internal sealed class HeaderTests
    {
        private const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly string HeaderPath = Path.Combine(SourceFolder(), "../../c/include/surefoot.h");

        private static readonly Dictionary<string, string> CNames = new Dictionary<string, string>
        {
            ["Byte"] = "uint8_t",
            ["Int32"] = "int32_t",
            ["UInt32"] = "uint32_t",
            ["UInt64"] = "uint64_t",
            ["UIntPtr"] = "size_t",
            ["Single"] = "float",
            ["Extent"] = "SurefootBounds",
            ["UpcomingKind"] = "SurefootNext",
            ["ResultCode"] = "SurefootResult",
            ["PathAction"] = "SurefootAction",
        };

        private readonly string header = Regex.Replace(File.ReadAllText(HeaderPath), "//.*", "");
        private readonly Type[] types = typeof(World).Assembly.GetTypes();

        public void StructsHaveTheFieldsAndLayoutsOfC()
        {
            var claims = new List<string>();
            foreach (Match declared in Regex.Matches(header, @"typedef struct \{([^}]*)\} (\w+);"))
            {
                string name = declared.Groups[2].Value;
                // Where a public struct has a native twin, it is the twin that crosses over.
                Type type = types.Where(type => type.IsValueType && CName(type) == name)
                    .OrderBy(type => type.IsPublic).First();
                claims.Add($"sizeof({name}) == {Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type)}");
                FieldInfo[] fields = type.IsEnum ? Array.Empty<FieldInfo>() : type.GetFields(AnyField);
                claims.AddRange(fields.Select(field =>
                    $"offsetof({name}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}"));
                if (!type.IsEnum)
                {
                    string wanted = Regex.Replace(declared.Groups[1].Value, @"\w+ reserved\[\d+\];|\[\w+\]", "");
                    IEnumerable<FieldInfo> named = fields.Where(field => field.Name != "Reserved");
                    Expect.Equal(Plain(wanted), Plain(string.Concat(named.Select(Declaration))));
                }
            }
            Prove(claims);
        }

        public void EnumsHaveTheValuesOfC()
        {
            var claims = new List<string>();
            foreach (Match declared in Regex.Matches(header, @"^enum (\w+)[^{]*\{([^}]*)\}", RegexOptions.Multiline))
            {
                Type type = types.Single(type => type.IsEnum && CName(type) == declared.Groups[1].Value);
                Expect.Equal(declared.Groups[2].Value.Count(letter => letter == '='), Enum.GetNames(type).Length);
                claims.AddRange(Values(CName(type), type));
            }
            claims.AddRange(Values("SurefootTakeover", typeof(Takeover)).Skip(1));
            Prove(claims);
        }

        private static string SourceFolder([CallerFilePath] string file = "") => Path.GetDirectoryName(file);

        private static string CName(Type type) =>
            type.HasElementType ? CName(type.GetElementType()) + "*"
            : CNames.TryGetValue(type.Name, out string name) ? name
            : "Surefoot" + Regex.Replace(type.Name, "^(Native|Drawn|Ink|Agent(?!Id|State))", "");

        private static string Declaration(FieldInfo field)
        {
            Type type = field.GetCustomAttribute<FixedBufferAttribute>()?.ElementType ?? field.FieldType;
            return $"{CName(type)} {Snake(field.Name)};";
        }

        private static IEnumerable<string> Values(string prefix, Type type) =>
            type.GetFields(BindingFlags.Public | BindingFlags.Static).Select(field => FormattableString.Invariant(
                $"(int){Snake(prefix + field.Name).ToUpperInvariant()} == {field.GetRawConstantValue()}"));

        private static string Snake(string name) => Regex.Replace(name, "(?<=.)([A-Z])", "_$1").ToLowerInvariant();

        private static string Plain(string c) => Regex.Replace(c.Replace("char ", "uint8_t "), @"const |\s", "");

        /// <summary>Has the C compiler judge each claim.</summary>
        private static void Prove(List<string> claims)
        {
            Expect.That(claims.Count > 0);
            var start = new ProcessStartInfo("cc", $"-fsyntax-only -include \"{HeaderPath}\" -x c -")
            {
                RedirectStandardInput = true,
                UseShellExecute = false,
            };
            using Process compiler = Process.Start(start);
            claims.ForEach(claim => compiler.StandardInput.WriteLine($"_Static_assert({claim}, \"{claim}\");"));
            compiler.StandardInput.Close();
            compiler.WaitForExit();
            Expect.Equal(0, compiler.ExitCode);
        }
    }
}
