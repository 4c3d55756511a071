#include "model/profile/names/KernelName.h"

#include "model/base/Units.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestRuns.h"

#include <QTest>

#include <set>

using namespace rafter;

class KernelNameTest : public QObject {
    Q_OBJECT

private slots:
    void shortNames_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("shortName");
        QTest::newRow("parameters") << "gather_rows(float *, const int *)" << "gather_rows";
        QTest::newRow("type") << "void ns::fma_chain<double>(T1 *, int)" << "fma_chain<double>";
        QTest::newRow("mangled") << "_Z5scalePfi" << "scale";
        QTest::newRow("functor")
            << "void at::native::vectorized_elementwise_kernel<4, at::native::FillFunctor<int>, "
               "std::array<char*, 1ul> >(int, at::native::FillFunctor<int>, std::array<char*, 1ul>)"
            << "FillFunctor<int>";
        QTest::newRow("tile") << "sm80_xmma_gemm_f32f32_f32f32_f32_tn_n_tilesize64x64x8_stage3_"
                                 "warpsize1x4x1_ffma_aligna4_alignc4_execute_kernel__5x_cublas"
                              << "sm80_xmma_gemm_f32_tn_64x64x8";
        QTest::newRow("an older tile")
            << "ampere_fp16_s16816gemm_fp16_256x128_ldg8_relu_f2f_stages_32x3_tn"
            << "ampere_fp16_s16816gemm_256x128_relu_32x3_tn";
        QTest::newRow("traits") << "void flash::flash_fwd_kernel<Fwd_traits<128, 64, "
                                   "Base_traits<128, cutlass::half_t>>>(P)"
                                << "flash_fwd_kernel<half_t>";
        QTest::newRow("cut off")
            << "void at::native::elementwise_kernel<128, 2, void at::native::gpu_kernel_impl<at::n…"
            << "elementwise_kernel…";
        QTest::newRow("Numba") << "cudapy::__main__::blur[abi:v1,cw51cXTL](Array<float>)" << "blur";
        QTest::newRow("formula") << "=cmd()" << "=cmd";
    }
    void shortNames() {
        QFETCH(QString, name);
        QFETCH(QString, shortName);
        const auto profile = test::madeProfile({{name.toStdString()}});
        QCOMPARE(QString::fromStdString(profile.kernels[0].shortName), shortName);
    }

    void shortNamesAreUnique() {
        const auto made = test::madeRun({{"f(int)"},
                                         {"f(float)"},
                                         {"a::g()"},
                                         {"b::g()"},
                                         {"h<1>()"},
                                         {"h<2>()"},
                                         {""},
                                         {"<"},
                                         {"()"}});
        for (const auto& run : {made, test::namedRun("unet3d.ncu-repz"),
                                test::namedRun("transformer-train.sqlite")}) {
            std::set<std::string> names;
            for (const auto& kernel : run->profile().kernels) {
                QVERIFY2(!kernel.shortName.empty() && names.insert(kernel.shortName).second,
                         kernel.name.c_str());
            }
        }
    }

    void shortensANameOfEndlessParts() {
        std::string arguments;
        for (int number = 0; number < 100'000; ++number) {
            arguments += "a" + std::to_string(number) + ',';
        }
        auto words = arguments;
        std::ranges::replace(words, ',', '_');
        const auto profile = test::madeProfile({{"k<" + arguments + "b>"}, {"gemm_" + words}});
        QCOMPARE(profile.kernels[0].shortName, "k<a0, a1>");
        QVERIFY(profile.kernels[1].shortName.starts_with("gemm_a0_a1_"));
    }

    /// Each type names the one before it twice, so the name spelled out would take terabytes.
    void leavesANameMangledThatWouldNeverEnd() {
        std::string name = "_Z1f1AIiiES_IS0_S0_E";
        QCOMPARE(demangle(name), "f(A<int, int>, A<A<int, int>, A<int, int> >)");
        for (const char last : std::string_view("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
            name += std::string("S_IS") + last + "_S" + last + "_E";
        }
        QCOMPARE(demangle(name), name);
    }

    void normalisedNames_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<bool>("same");
        QTest::newRow("booleans") << "void k<(bool)0, (int)4>(T1)" << "void k<false, 4>(float*)"
                                  << true;
        QTest::newRow("namespaces")
            << "void at::native::<unnamed>::k<float>(int)"
            << "void at::native::(anonymous namespace)::k<float>(int)" << true;
        QTest::newRow("Inductor's number")
            << "triton_poi_fused_add_3" << "triton_poi_fused_add_17" << true;
        QTest::newRow("a number of one's own") << "stage_1" << "stage_2" << false;
        QTest::newRow("types") << "k<float>()" << "k<double>()" << false;
        QTest::newRow("tiles") << "k<(int)64>()" << "k<(int)128>()" << false;
    }
    void normalisedNames() {
        QFETCH(QString, first);
        QFETCH(QString, second);
        QFETCH(bool, same);
        QCOMPARE(normaliseKernelName(first.toStdString()) ==
                     normaliseKernelName(second.toStdString()),
                 same);
    }

    void categories_data() {
        QTest::addColumn<QString>("category");
        const auto row = [](const char* name, const char* category) {
            QTest::newRow(name) << category;
        };
        row("nvjet_sm90_tst_256x128", "matmul");
        row("Cijk_Alik_Bljk_SB", "matmul");
        row("sm90_xmma_fprop_implicit_gemm_f16f16", "convolution");
        row("void at::native::vol2col_kernel<float>(long)", "convolution");
        row("void flash::flash_fwd_kernel<Traits>(Params)", "attention");
        row("void softmax_warp_forward<float>(float*)", "softmax");
        row("triton_red_fused_convolution_native_batch_norm_0", "normalization");
        row("triton_poi_fused_addmm_gelu_1", "elementwise");
        row("void cudnn::nchwToNhwcKernel<__half>(Params)", "layout");
        row("ncclDevKernel_AllReduce_Sum_f32", "communication");
        row("void at::native::multi_tensor_apply_kernel<M, F>(M)", "optimizer");
        row("convert_units(float*)", "other");
        row("solve(gemm_params)", "other");
        row("GemmaRMSNormKernel", "normalization");
        row("GemmArrayKernel", "matmul");
        row("fast_hadamard_transform_kernel", "other");
        row("void apply<SigmoidGradFunctor<float>>(float*)", "elementwise");
        row("void deep_ep::intranode::dispatch<8, 768>(int4*)", "communication");
        row("kuserbuffers_pushrecv(int)", "communication");
        row("chunk_gated_delta_rule_fwd_kernel_h", "attention");
        row("void flashinfer::norm::RMSNormKernel<8u, half>(half*)", "normalization");
        row("void vllm::moe::topkGatingSoftmax<4, 8>(float*)", "routing");
        row("void vllm::dynamic_per_token_scaled_fp8_quant_kernel<half>()", "quantization");
        row("void vllm::rotary_embedding_kernel<half, true>()", "rotary");
        row("igemm_fwd_gtcx3_nhwc_fp16_bx0_ex1", "convolution");
        row("_ZN5aiter14rmsnorm_kernelIDF16bLi256EEEvPT_", "normalization");
    }
    void categories() {
        QFETCH(QString, category);
        const auto kernel = test::madeProfile({{QTest::currentDataTag()}}).kernels.at(0);
        QCOMPARE(categoryId(kernel.category), category.toStdString());
        QVERIFY(!kernel.name.starts_with("_Z"));
    }

    void anOperatorSpeaksForAKernelWhoseNameDoesNot() {
        const auto run =
            test::MadeTrace().event("cpu_op", "aten::mm", 0, 20).kernel("k17", 5, 10, 2).run();
        QCOMPARE(run->profile().kernels.at(0).category, Category::Matmul);
    }

    void quantitiesReadWell() {
        QCOMPARE(formatQuantity(49'920, Unit::Nanoseconds), "49.9 µs");
        QCOMPARE(formatQuantity(999'960, Unit::Nanoseconds), "1.00 ms");
        QCOMPARE(formatQuantity(3.033e12, Unit::BytesPerSecond), "3.03 TB/s");
        QCOMPARE(formatQuantity(std::nullopt, Unit::Percent), "–");
        QCOMPARE(formatChangePct(-3), "−3.0 %");
    }

    void quantitiesAreParsed() {
        QVERIFY(test::isNear(parseQuantity("3.35 TB/s", Unit::BytesPerSecond), 3.35e12));
        QVERIFY(test::isNear(parseQuantity("20us", Unit::Nanoseconds), 20'000));
        QVERIFY(test::isNear(parseQuantity("70%", Unit::Percent), 70));
        QVERIFY(!parseQuantity("20us", Unit::Bytes));
        QVERIFY(!parseQuantity("nan", Unit::Percent));
    }
};

QTEST_APPLESS_MAIN(KernelNameTest)
#include "KernelNameTest.moc"
