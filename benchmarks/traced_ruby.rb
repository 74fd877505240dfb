# Notes which method each line of a project calls. See traced_ruby.py.
require "json"
require "set"

root = "#{Dir.pwd}/"
calls = Set.new
names = Set.new
Dir["**/*.rb"].each do |path|
  File.binread(path).scan(/\bdef (?:\w+\.)?(\w+[?!=]?)/) { |(name)| names << name.to_sym }
end
trace = TracePoint.new(:call, :c_call) do |point|
  next unless names.include?(point.method_id)

  is_ours = point.event == :call && point.path.start_with?(root)
  site = point.event == :call ? caller_locations(2, 1)&.first : point
  next unless site&.path&.start_with?(root)

  calls << [site.path, site.lineno, point.method_id, is_ours ? point.path : "", is_ours ? point.lineno : 0]
end
process = Process.pid
at_exit do
  trace.disable
  File.write(ENV.fetch("TRACE"), JSON.generate(calls.to_a).gsub(root, "")) if Process.pid == process
end
trace.enable
