#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/classifiers/ModelFormats.h"
#include "core/io/classifiers/OnnxNode.h"
#include <bit>
#include <deque>
#include <onnx/onnx_pb.h>
#include <ranges>

namespace icr {
namespace {

/// ONNX stores raw numbers with their lowest byte first.
template <class Number>
void appendRaw(std::string_view bytes, std::vector<double>& numbers)
{
    static_assert(std::endian::native == std::endian::little);
    for (Number value{}; bytes.size() >= sizeof value; bytes.remove_prefix(sizeof value)) {
        std::memcpy(&value, bytes.data(), sizeof value);
        numbers.push_back(static_cast<double>(value));
    }
}

template <class... Lists>
std::vector<double> joinedNumbers(const Lists&... lists)
{
    std::vector<double> numbers;
    (numbers.insert(numbers.end(), lists.begin(), lists.end()), ...);
    return numbers;
}

Result<OnnxAttribute> readStored(const onnx::TensorProto& stored)
{
    const auto type = onnxTypeOf(stored.data_type());
    ICR_TRY(type);
    if (stored.external_data_size() > 0) {
        return fail("its weights are in another file; save the model without external data");
    }
    OnnxAttribute tensor{joinedNumbers(stored.float_data(), stored.double_data(),
                                       stored.int32_data(), stored.int64_data()),
                         {stored.string_data().begin(), stored.string_data().end()},
                         *type,
                         {stored.dims().begin(), stored.dims().end()}};
    const auto append = *type == OnnxType::Single                        ? appendRaw<float>
                        : *type == OnnxType::Double                      ? appendRaw<double>
                        : *type == OnnxType::Truth                       ? appendRaw<std::uint8_t>
                        : stored.data_type() == onnx::TensorProto::INT32 ? appendRaw<std::int32_t>
                                                                         : appendRaw<std::int64_t>;
    append(stored.raw_data(), tensor.numbers);
    return tensor;
}

Result<OnnxAttribute> readAttribute(const onnx::AttributeProto& stored)
{
    if (stored.has_t()) {
        return readStored(stored.t());
    }
    OnnxAttribute attribute{joinedNumbers(stored.floats(), stored.ints()),
                            {stored.strings().begin(), stored.strings().end()}};
    if (stored.has_f() || stored.has_i()) {
        attribute.numbers.push_back(stored.has_f() ? stored.f() : static_cast<double>(stored.i()));
    }
    if (stored.has_s()) {
        attribute.texts.push_back(stored.s());
    }
    return attribute;
}

bool isClassifier(const onnx::NodeProto& node)
{
    return node.op_type().ends_with("Classifier");
}

Result<void> checkVersions(const onnx::ModelProto& file)
{
    const std::map<std::string, std::int64_t> newest{{"", 26}, {"ai.onnx", 26}, {"ai.onnx.ml", 5}};
    for (const onnx::OperatorSetIdProto& set : file.opset_import()) {
        if (const auto known = newest.find(set.domain());
            known != newest.end() && set.version() > known->second) {
            return fail("version {} of the operator set {} is not supported; up to {} is",
                        set.version(), quote(set.domain().empty() ? "ai.onnx" : set.domain()),
                        known->second);
        }
    }
    return {};
}

class OnnxReader {
public:
    explicit OnnxReader(const onnx::GraphProto& file) : m_file(file), m_operators(onnxArithmetic())
    {
        m_operators.merge(onnxReshaping());
        m_operators.merge(onnxLearning());
        for (const onnx::TensorProto& stored : file.initializer()) {
            m_stored[stored.name()] = &stored;
        }
    }

    Result<ScoreGraph> read() &&
    {
        if (m_file.output().empty()) {
            return fail("the ONNX model has no output");
        }
        ModelFacts& facts = m_model.graph.facts;
        facts.format = "ONNX";
        ICR_TRY(readClasses());
        ICR_TRY(readInputs());
        const std::string& output = outputOfScores();
        for (const onnx::NodeProto* node : nodesFor(output)) {
            ICR_TRY(atPlace("operator " + quote(node->op_type()), run(*node)));
        }
        const auto chances = tensorCalled(output);
        ICR_TRY(chances);
        if (const std::size_t count = (*chances)->values.size(); count > 2) {
            return fail(
                "the model gives {} numbers for a person, and must give the chances of two classes",
                count);
        }
        const std::vector<Signal>& values = (*chances)->values;
        m_model.graph.result = values.back();
        if (endsInWeightedSums(output)) {
            facts.logOdds = values.size() == 2 ? softmaxOf(m_model.graph, values).back()
                                               : m_model.graph.apply(Operation::Sigmoid, values[0]);
        }
        for (ScoreInput& input : facts.inputs) {
            input.categories =
                input.reads == ScoreInput::Reads::Category ? m_model.texts : input.categories;
        }
        return std::move(m_model.graph);
    }

private:
    /// The last output that depends on the person and holds no labels. One that is named for
    /// probabilities comes before the others.
    const std::string& outputOfScores() const
    {
        const auto rank = [this](const onnx::ValueInfoProto& output) {
            const bool readsPerson =
                std::ranges::any_of(nodesFor(output.name()), [this](const onnx::NodeProto* node) {
                    return std::ranges::any_of(node->input(), [this](const std::string& name) {
                        return m_tensors.contains(name);
                    });
                });
            const auto type = onnxTypeOf(output.type().tensor_type().elem_type());
            const bool holdsLabels = type && *type != OnnxType::Single && *type != OnnxType::Double;
            return std::tuple(readsPerson, !holdsLabels,
                              foldName(output.name()).find("prob") != std::string::npos);
        };
        constexpr std::size_t mostCompared = 16;
        const auto count = std::min(mostCompared, static_cast<std::size_t>(m_file.output_size()));
        const auto last = m_file.output().rbegin();
        return std::ranges::max_element(last, last + static_cast<int>(count), {}, rank)->name();
    }

    /// Whether nothing but shifts and changes of shape follows the last layer of a network.
    bool endsInWeightedSums(const std::string& output) const
    {
        const std::set<std::string> keepsForm{"Add",     "BatchNormalization", "Cast",
                                              "Flatten", "Identity",           "Reshape"};
        std::set<std::string> wanted{output};
        const std::deque<const onnx::NodeProto*> nodes = nodesFor(output);
        for (const onnx::NodeProto* node : std::views::reverse(nodes)) {
            if (!wanted.contains(*node->output().rbegin())) {
                continue;
            }
            if (node->op_type() == "Gemm" || node->op_type() == "MatMul") {
                return true;
            }
            if (keepsForm.contains(node->op_type())) {
                wanted.insert(node->input().begin(), node->input().end());
            }
        }
        return false;
    }

    Result<void> readClasses()
    {
        Result<OnnxAttribute> labels =
            m_stored.contains("classes") ? readStored(*m_stored["classes"]) : OnnxAttribute{{0, 1}};
        for (const onnx::NodeProto& node : m_file.node()) {
            for (const onnx::AttributeProto& attribute : node.attribute()) {
                // The members of an ensemble count its classes from 0.
                if (attribute.name().starts_with("classlabels_") &&
                    (node.op_type() == "ZipMap" || !m_stored.contains("classes"))) {
                    labels = readAttribute(attribute);
                }
            }
        }
        ICR_TRY(labels);
        std::ranges::transform(labels->numbers, std::back_inserter(labels->texts), formatExact);
        if (labels->texts.size() != 2) {
            return fail("the model has {} classes, and must have two", labels->texts.size());
        }
        std::ranges::copy(labels->texts, m_model.graph.facts.classes.begin());
        return {};
    }

    Result<void> readInputs()
    {
        constexpr std::size_t mostTextInputs = 500;
        ModelFacts& facts = m_model.graph.facts;
        std::size_t textInputs = 0;
        for (const onnx::ValueInfoProto& input : m_file.input()) {
            if (m_stored.contains(input.name())) {
                continue;
            }
            const auto& declared = input.type().tensor_type();
            const auto type = onnxTypeOf(declared.elem_type());
            const std::int64_t count = declared.shape().dim_size() == 1 ? 1
                                       : declared.shape().dim_size() == 2
                                           ? declared.shape().dim(1).dim_value()
                                           : 0;
            if (!type || count < 1) {
                return fail("the input {} must be a table of numbers or texts with a known number "
                            "of columns",
                            quote(input.name()));
            }
            const bool named = facts.namesInputs && count == 1;
            const std::size_t first = facts.inputs.size();
            ICR_TRY(numberInputs(facts, static_cast<double>(count)));
            facts.namesInputs = named;
            facts.inputs.back().name = count == 1 ? input.name() : facts.inputs.back().name;
            OnnxTensor tensor{*type, {1, facts.inputs.size() - first}};
            tensor.shape.resize(static_cast<std::size_t>(declared.shape().dim_size()));
            for (std::size_t at = first; at < facts.inputs.size(); ++at) {
                facts.inputs[at].reads = *type == OnnxType::Text ? ScoreInput::Reads::Category
                                                                 : ScoreInput::Reads::Number;
                textInputs += *type == OnnxType::Text ? 1 : 0;
                const Signal own = m_model.graph.input(at);
                tensor.values.push_back(*type == OnnxType::Whole ? m_model.graph.truncated(own)
                                                                 : m_model.stored(own, *type));
            }
            if (facts.inputs.size() > ScoreGraph::mostInputs || textInputs > mostTextInputs) {
                return fail("a model may have {} inputs, and {} of text", ScoreGraph::mostInputs,
                            mostTextInputs);
            }
            m_tensors[input.name()] = std::move(tensor);
        }
        return facts.inputs.empty() ? fail("the ONNX model has no input") : Result<void>();
    }

    /// In the file's order, in which every node follows those that it reads.
    std::deque<const onnx::NodeProto*> nodesFor(const std::string& output) const
    {
        std::set<std::string> wanted{output};
        std::deque<const onnx::NodeProto*> nodes;
        for (int at = m_file.node_size(); at-- > 0;) {
            const onnx::NodeProto* node = &m_file.node(at);
            if (std::ranges::any_of(node->output(), [&](const std::string& name) {
                    return wanted.contains(name);
                })) {
                wanted.insert(node->input().begin(), node->input().end());
                nodes.push_front(node);
            }
        }
        return nodes;
    }

    Result<const OnnxTensor*> keep(const std::string& name, OnnxTensor tensor)
    {
        constexpr std::size_t mostKept = 5'000'000;
        const auto size = sizeOfShape(tensor.shape);
        ICR_TRY(size);
        m_kept += *size;
        if (*size != tensor.values.size() || m_kept > mostKept) {
            return fail("{} does not fit its shape, or the model is too large", quote(name));
        }
        ICR_TRY(m_model.graph.checkSize());
        return &m_tensors.try_emplace(name, std::move(tensor)).first->second;
    }

    Result<const OnnxTensor*> keep(const std::string& name, const Result<OnnxAttribute>& constant)
    {
        ICR_TRY(constant);
        ICR_TRY(sizeOfShape(std::array{constant->numbers.size() + constant->texts.size()}));
        return keep(name, m_model.tensorOf(*constant));
    }

    Result<const OnnxTensor*> tensorCalled(const std::string& name)
    {
        if (const auto known = m_tensors.find(name); known != m_tensors.end()) {
            return &known->second;
        }
        return m_stored.contains(name)
                   ? keep(name, readStored(*m_stored[name]))
                   : fail("{} is a label or is missing, where probabilities are needed",
                          quote(name));
    }

    Result<void> run(const onnx::NodeProto& stored)
    {
        const std::string& output = *stored.output().rbegin();
        if (stored.op_type() == "Constant" && stored.attribute_size() == 1) {
            ICR_TRY(keep(output, readAttribute(stored.attribute(0))));
            return {};
        }
        const auto known = m_operators.find(stored.op_type());
        if (known == m_operators.end() ||
            (!stored.domain().empty() && !stored.domain().starts_with("ai.onnx"))) {
            return fail("it is not supported");
        }
        OnnxNode node{stored.op_type()};
        for (const std::string& name : stored.input()) {
            const auto input = name.empty() ? nullptr : tensorCalled(name);
            ICR_TRY(input);
            node.inputs.push_back(*input);
        }
        if (node.input(0) == nullptr || stored.output_size() != (isClassifier(stored) ? 2 : 1)) {
            return fail("it has the wrong number of inputs or outputs");
        }
        for (const onnx::AttributeProto& attribute : stored.attribute()) {
            auto own = readAttribute(attribute);
            ICR_TRY(own);
            node.attributes[attribute.name()] = *std::move(own);
        }
        auto result = known->second(node, m_model);
        ICR_TRY(result);
        ICR_TRY(keep(output, *std::move(result)));
        return {};
    }

    const onnx::GraphProto& m_file;
    OnnxOperators m_operators;
    OnnxModel m_model;
    std::map<std::string, const onnx::TensorProto*> m_stored;
    std::map<std::string, OnnxTensor> m_tensors;
    std::size_t m_kept = 0;
};

} // namespace

Result<ScoreGraph> readOnnx(std::string_view bytes)
{
    onnx::ModelProto file;
    if (!file.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) || !file.has_graph()) {
        return fail("the ONNX file is damaged or cut short");
    }
    ICR_TRY(checkVersions(file));
    return OnnxReader(file.graph()).read();
}

} // namespace icr
