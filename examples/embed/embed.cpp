// Compiles shaders from memory through `hlslang --serve`. docs/resident.md describes the messages.
//
//     c++ -std=c++17 embed.cpp -o embed && ./embed node_modules/.bin/hlslang
//
// On Windows, CreatePipe and CreateProcess take the place of the constructor's calls.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

using Files = std::map<std::string, std::string>;
using Fields = std::vector<std::string>;

struct Result {
  bool ok = false;
  Files outputs;
  std::string diagnostics;
};

// One compile at a time. Give each thread its own, and keep it: it gets faster as it goes.
class ShaderCompiler {
 public:
  explicit ShaderCompiler(const char* program) {
    int down[2], up[2];
    if (pipe(down) != 0 || pipe(up) != 0 || (child = fork()) < 0) throw std::runtime_error("cannot start hlslang");
    if (child == 0) {
      dup2(down[0], STDIN_FILENO);
      dup2(up[1], STDOUT_FILENO);
      for (int end : {down[0], down[1], up[0], up[1]}) close(end);
      execlp(program, program, "--serve", nullptr);
      _exit(127);
    }
    close(down[0]);
    close(up[1]);
    to = fdopen(down[1], "w");
    from = fdopen(up[0], "r");
    Fields hello;
    if (receive(hello) != "ready" || hello[0] != "1") throw std::runtime_error("hlslang speaks another protocol");
  }

  ShaderCompiler(const ShaderCompiler&) = delete;

  ~ShaderCompiler() {
    send("quit", {});
    fclose(to);
    fclose(from);
    waitpid(child, nullptr, 0);
  }

  Result compile(const Fields& arguments, const Files& sources) {
    Result result;
    send("compile", arguments);
    for (Fields fields;;) {
      const std::string kind = receive(fields);
      if (kind == "read") {
        const auto found = sources.find(fields[0]);
        found == sources.end() ? send("missing", {}) : send("file", {found->second});
      } else if (kind == "output") {
        result.outputs[fields[0]] = fields[1];
      } else if (kind == "done") {
        result.ok = fields[0] == "0";
        result.diagnostics = fields[2];
        return result;
      }
    }
  }

 private:
  pid_t child;
  FILE* to;
  FILE* from;

  void send(const char* kind, const Fields& fields) {
    fputs(kind, to);
    for (const auto& field : fields) fprintf(to, " %zu", field.size());
    fputc('\n', to);
    for (const auto& field : fields) fwrite(field.data(), 1, field.size(), to);
    fflush(to);
  }

  std::string receive(Fields& fields) {
    char kind[16];
    if (fscanf(from, "%15[a-z]", kind) != 1) throw std::runtime_error("hlslang has ended");
    fields.clear();
    for (size_t length; fgetc(from) == ' ' && fscanf(from, "%zu", &length) == 1;) fields.emplace_back(length, '\0');
    for (auto& field : fields) {
      if (fread(field.data(), 1, field.size(), from) != field.size()) throw std::runtime_error("hlslang has ended");
    }
    return kind;
  }
};

int main(int argc, char** argv) {
  ShaderCompiler compiler(argc > 1 ? argv[1] : "hlslang");
  const Files sources = {
      {"paint.hlsl", "#include <tint.h>\nfloat4 main() : SV_Target { return tint() * LEVEL; }"},
      {"common/tint.h", "float4 tint() { return float4(1, 0.5, 0, 1); }"},
  };
  for (const std::string level : {"2", "oops", "3"}) {
    const Result result = compiler.compile({"paint.hlsl", "-Icommon", "-DLEVEL=" + level, "-o", "paint.spv"}, sources);
    std::cerr << result.diagnostics;
    if (result.ok) std::cout << "level " << level << ": " << result.outputs.at("paint.spv").size() << " bytes\n";
  }
}
