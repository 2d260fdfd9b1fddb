#pragma once

namespace coppice {

void provide_asset_files();

}  // namespace coppice
