// The affine task, bilinear from RGBA8 to RGBA8, by OpenCV on one thread.
#include <opencv2/imgproc.hpp>

extern "C" {
#include "job.h"
}

bool JOB_RUN(const job *job, buffers *buffers) {
    const cv::Size size(static_cast<int>(job->width), static_cast<int>(job->height));
    const cv::Size frame(static_cast<int>(job->target_width), static_cast<int>(job->target_height));
    const cv::Matx23d to_uv = cv::Matx23f(job->shape);
    cv::Matx23d to_texels = cv::Matx22d(size.width, 0, 0, size.height) * to_uv;
    // OpenCV puts the centres of pixels and texels on whole numbers.
    for (int row = 0; row < 2; row++) {
        to_texels(row, 2) += (to_texels(row, 0) + to_texels(row, 1) - 1) / 2;
    }
    const cv::Mat source(size, CV_8UC4, const_cast<uint8_t *>(buffers->source));
    cv::Mat target(frame, CV_8UC4, buffers->output);
    cv::setNumThreads(1);
    cv::warpAffine(source, target, to_texels, frame, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
    return true;
}
